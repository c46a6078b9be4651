// Static and dynamic shared memory in every kind of declaration, and barriers.
#include "show.hpp"

constexpr int threads = 64;
__shared__ int at_file_scope[threads];

template <typename T, int Count>
struct Stash {
  T values[Count];
};

template <typename T>
__device__ T from_opposite_thread(T mine) {
  static __shared__ Stash<T, threads> stash;
  stash.values[threadIdx.x] = mine;
  __syncthreads();
  const T theirs = stash.values[threads - 1 - threadIdx.x];
  __syncthreads();
  return theirs;
}

__global__ void declarations(int* out) {
  __shared__ int square[8][8], total;  // NOLINT(readability-isolate-declaration)
  __shared__ __align__(16) float aligned[threads];
  __shared__ int* pointer;
  __shared__ union {
    int whole;
    char bytes[4];
  } both;
  extern __shared__ short dynamic[];
  const int t = threadIdx.x;
  square[t / 8][t % 8] = t;
  aligned[t] = 2.0f * t;
  dynamic[t] = static_cast<short>(3 * t);
  at_file_scope[t] = blockIdx.x;
  if (t == 0) {
    total = 1000;
    pointer = &total;
    both.whole = 0x0700;
  }
  __syncthreads();
  const auto transposed = [=] { return square[t % 8][t / 8]; };
  out[blockIdx.x * threads + t] = transposed() + static_cast<int>(aligned[t ^ 1]) +
                                  dynamic[t ^ 32] + at_file_scope[0] + *pointer + both.bytes[1] +
                                  sizeof square + from_opposite_thread(t) +
                                  static_cast<int>(from_opposite_thread(0.5 * t));
}

__global__ void sum_by_halves(int* out) {
  extern __shared__ int sums[];
  sums[threadIdx.x] = threadIdx.x;
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void votes(int* out) {
  const int results[] = {__syncthreads_count(threadIdx.x % 3 == 0),
                         __syncthreads_and(threadIdx.x > 0), __syncthreads_and(1),
                         __syncthreads_or(threadIdx.x == 70), __syncthreads_or(0)};
  if (threadIdx.x < 5)
    out[threadIdx.x] = results[threadIdx.x] != 0 && threadIdx.x > 0 ? 1 : results[threadIdx.x];
}

int main() {
  Results<int> out(std::size_t{2} * threads);
  declarations<<<2, threads, threads * sizeof(short)>>>(out);
  out.show("declarations");
  sum_by_halves<<<2, 1024, 1024 * sizeof(int)>>>(out);
  out.show("sums", 2);
  votes<<<1, 100>>>(out);
  out.show("votes", 5);

  sum_by_halves<<<1, 32, 64 << 10>>>(out);
  SHOW(cudaGetLastError());
  SHOW(cudaFuncSetAttribute(sum_by_halves, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  SHOW(cudaGetLastError());
  SHOW(cudaFuncSetAttribute(sum_by_halves, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10));
  SHOW(cudaFuncSetCacheConfig(sum_by_halves, cudaFuncCachePreferShared));
  sum_by_halves<<<1, 32, 64 << 10>>>(out);
  out.show("with 64 KiB", 1);
}
