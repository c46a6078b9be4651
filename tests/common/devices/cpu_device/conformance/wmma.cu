// Products of fragments of each shape and type. The factors are small integers, so all are exact.
#include <mma.h>

#include <climits>

#include "show.hpp"

namespace wmma = nvcuda::wmma;

constexpr int stride = 48;

template <typename T>
__device__ void fill(T* matrix, int seed, int least) {
  for (int i = threadIdx.x; i < 32 * stride; i += 32) {
    matrix[i] = static_cast<T>(static_cast<float>((i * seed + i / 7) % 9 + least));
  }
}

// Gives the fragments' sizes, and a checksum and two elements of 2 * (a * b + c).
template <int M, int N, int K, typename T, typename Sum, typename LayoutA, typename LayoutB>
__global__ void multiply(wmma::layout_t layout, double* out) {
  wmma::fragment<wmma::matrix_a, M, N, K, T, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, T, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> c;
  using Stored = typename decltype(a)::storage_element_type;
  __shared__ __align__(32) Stored factors[32 * stride];
  __shared__ __align__(32) Sum sums[32 * stride];
  fill(factors, 5, std::is_unsigned_v<T> ? 200 : -4);
  fill(sums, 2, 0);
  __syncwarp();

  wmma::load_matrix_sync(a, factors, stride);
  wmma::load_matrix_sync(b, factors + (sizeof(Stored) == 1 ? 0 : 16), stride);
  wmma::load_matrix_sync(c, sums, stride, wmma::mem_row_major);
  wmma::mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; ++i) c.x[i] += c.x[i];
  __syncwarp();
  wmma::store_matrix_sync(sums, c, stride, layout);
  __syncwarp();

  double weighted = 0;
  for (int i = threadIdx.x; i < 32 * stride; i += 32) {
    weighted += static_cast<float>(sums[i]) * static_cast<double>(i % 13 - 6);
  }
  atomicAdd(&out[3], weighted);
  if (threadIdx.x != 0) return;
  out[0] = a.num_elements;
  out[1] = b.num_elements;
  out[2] = c.num_elements;
  out[4] = static_cast<float>(sums[0]);
  out[5] = static_cast<float>(sums[7 * stride + 6]);
}

#define MULTIPLY(layout, ...)                            \
  {                                                      \
    Results<double> out(6);                              \
    multiply<__VA_ARGS__><<<1, 32>>>(wmma::layout, out); \
    out.show(#__VA_ARGS__ ", " #layout);                 \
  }

// CUDA does not promise which lane holds which element, but programs rely on it for this shape.
__global__ void elements_of_a_lane(float* out) {
  __shared__ __align__(32) float matrix[256];
  for (int i = threadIdx.x; i < 256; i += 32) matrix[i] = i;
  __syncwarp();
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
  wmma::load_matrix_sync(c, matrix, 16, wmma::mem_row_major);
  for (int i = 0; i < 8 && threadIdx.x == 6; ++i) out[i] = c.x[i];
}

__global__ void edges(double* out) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, signed char, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, signed char, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, int> c;
  wmma::fragment<wmma::accumulator, 16, 16, 16, int> d;
  wmma::fill_fragment(a, 1);
  wmma::fill_fragment(b, 1);
  wmma::fill_fragment(c, INT_MAX - 3);
  for (int saturate = 0; saturate < 2; ++saturate) {
    wmma::mma_sync(d, a, b, c, saturate == 1);
    out[saturate] = d.x[0] % 1000;
  }

  wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 8, wmma::precision::tf32, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 8, float> sum;
  wmma::fill_fragment(left, 1027.75F);
  wmma::fill_fragment(right, 1.0F);
  wmma::fill_fragment(sum, 0.25F);
  wmma::mma_sync(sum, left, right, sum);
  out[2] = sum.x[0];
  out[3] = wmma::__float_to_tf32(1026.5F);
  out[4] = wmma::__float_to_tf32(-1026.49F);
}

int main() {
  using rows = wmma::row_major;
  using columns = wmma::col_major;
  MULTIPLY(mem_row_major, 16, 16, 16, half, float, rows, columns)
  MULTIPLY(mem_col_major, 32, 8, 16, half, half, columns, rows)
  MULTIPLY(mem_row_major, 8, 32, 16, __nv_bfloat16, float, rows, rows)
  MULTIPLY(mem_col_major, 16, 16, 8, wmma::precision::tf32, float, columns, columns)
  MULTIPLY(mem_row_major, 32, 8, 16, signed char, int, rows, columns)
  MULTIPLY(mem_col_major, 8, 32, 16, unsigned char, int, columns, rows)
  MULTIPLY(mem_row_major, 8, 8, 4, double, double, rows, columns)

  Results<float> elements(8);
  elements_of_a_lane<<<1, 32>>>(elements);
  elements.show("the elements of lane 6");
  Results<double> out(5);
  edges<<<1, 32>>>(out);
  out.show("wrapped, saturated, a product of tf32, and two roundings to tf32");
}
