// Ways of using shared memory.
#pragma once

#include "global_memory.cuh"

template <int Columns>
__device__ void transpose_through_tile(const float* in, float* out) {
  __shared__ float tile[32][Columns];
  const unsigned left = blockIdx.x * 32;
  const unsigned top = blockIdx.y * 32;
  for (unsigned y = threadIdx.y; y < 32; y += blockDim.y) {
    if (left + threadIdx.x < width && top + y < height)
      tile[y][threadIdx.x] = in[(top + y) * width + left + threadIdx.x];
  }
  __syncthreads();
  for (unsigned y = threadIdx.y; y < 32; y += blockDim.y) {
    if (top + threadIdx.x < height && left + y < width)
      out[(left + y) * height + top + threadIdx.x] = tile[threadIdx.x][y];
  }
}
__global__ void square_tile(const float* in, float* out) { transpose_through_tile<32>(in, out); }
__global__ void padded_tile(const float* in, float* out) { transpose_through_tile<33>(in, out); }

__global__ void tile_of_bytes(const unsigned char* in, unsigned char* out, long pitch) {
  __shared__ unsigned char tile[32][32];
  tile[threadIdx.y][threadIdx.x] = in[index_y() * pitch + index_x()];
  __syncthreads();
  out[index_y() * pitch + index_x()] = tile[threadIdx.x][threadIdx.y];
}

__global__ void tile_with_halo(const float* in, float* out) {
  __shared__ float tile[18][18];
  for (unsigned i = threadIdx.y * 16 + threadIdx.x; i < 18 * 18; i += 256) {
    const int x = min(max(static_cast<int>(blockIdx.x * 16 + i % 18) - 1, 0), width - 1);
    const int y = min(max(static_cast<int>(blockIdx.y * 16 + i / 18) - 1, 0), height - 1);
    tile[i / 18][i % 18] = in[y * width + x];
  }
  __syncthreads();
  if (index_x() >= width || index_y() >= height) return;
  float sum = 0;
  for (int dy = 0; dy < 3; ++dy) {
    for (int dx = 0; dx < 3; ++dx) sum += tile[threadIdx.y + dy][threadIdx.x + dx];
  }
  out[index_y() * width + index_x()] = sum;
}

__global__ void divergent_reduction(const float* in, float* out) {
  __shared__ float sums[256];
  sums[threadIdx.x] = in[index_x()];
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    if (threadIdx.x % (2 * step) == 0) sums[threadIdx.x] += sums[threadIdx.x + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void interleaved_reduction(const float* in, float* out) {
  __shared__ float sums[256];
  sums[threadIdx.x] = in[index_x()];
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    const unsigned i = 2 * step * threadIdx.x;
    if (i < blockDim.x) sums[i] += sums[i + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void sequential_reduction(const float* in, float* out) {
  extern __shared__ float partial_sums[];
  partial_sums[threadIdx.x] = in[index_x()];
  __syncthreads();
  for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
    if (threadIdx.x < step) partial_sums[threadIdx.x] += partial_sums[threadIdx.x + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = partial_sums[0];
}

__global__ void shuffled_reduction(const float* in, float* total) {
  float sum = in[index_x()];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void shared_histogram(const unsigned char* in, unsigned* bins) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = index_x(); i < count; i += static_cast<int>(gridDim.x * blockDim.x))
    atomicAdd(&own[in[i]], 1U);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void shared_table(const unsigned char* keys, const float* table, float* out) {
  __shared__ float copy[256];
  copy[threadIdx.x] = table[threadIdx.x];
  __syncthreads();
  out[index_x()] = copy[keys[index_x()]];
}

// Lane n reads element n / `sharing` * `stride`.
template <typename T>
__device__ void read_cells(const T* in, T* out, unsigned stride, unsigned sharing) {
  __shared__ T cells[256];
  cells[threadIdx.x] = in[index_x()];
  __syncthreads();
  out[index_x()] = cells[threadIdx.x / sharing * stride % 256];
}
__global__ void floats_shared_by_all(const float* in, float* out) { read_cells(in, out, 1, 32); }
__global__ void every_fourth_float(const float* in, float* out) { read_cells(in, out, 4, 1); }
__global__ void every_double(const double* in, double* out) { read_cells(in, out, 1, 1); }
__global__ void every_second_double(const double* in, double* out) { read_cells(in, out, 2, 1); }
__global__ void doubles_shared_by_two(const double* in, double* out) { read_cells(in, out, 1, 2); }
__global__ void every_float4(const float4* in, float4* out) { read_cells(in, out, 1, 1); }
__global__ void every_second_float4(const float4* in, float4* out) { read_cells(in, out, 2, 1); }
__global__ void float4_shared_by_all(const float4* in, float4* out) { read_cells(in, out, 1, 32); }

__global__ void matrix_product(const float* a, const float* b, float* out, int side) {
  __shared__ float from_a[16][16];
  __shared__ float from_b[16][16];
  float sum = 0;
  for (int first = 0; first < side; first += 16) {
    from_a[threadIdx.y][threadIdx.x] = a[index_y() * side + first + threadIdx.x];
    from_b[threadIdx.y][threadIdx.x] = b[(first + threadIdx.y) * side + index_x()];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += from_a[threadIdx.y][k] * from_b[k][threadIdx.x];
    __syncthreads();
  }
  out[index_y() * side + index_x()] = sum;
}
