// Kernels that need more registers or more stack than a GPU gives them.
#include "twins.hpp"

template <int Count>
__device__ void add_up_columns(const float* in, float* out, int rows) {
  float sums[Count] = {};
  for (int y = 0; y < rows; ++y) {
    for (int i = 0; i < Count; ++i) sums[i] += in[y + threadIdx.x + i];
  }
  for (int i = 0; i < Count; ++i) out[i * blockDim.x + threadIdx.x] = sums[i];
}
constexpr int columns = 80;
__global__ void hungry(const float* in, float* out, int rows) {
  add_up_columns<columns>(in, out, rows);
}
__global__ void __launch_bounds__(1024) bounded(const float* in, float* out, int rows) {
  add_up_columns<columns>(in, out, rows);
}
__global__ void __maxnreg__(64) limited(const float* in, float* out, int rows) {
  add_up_columns<columns>(in, out, rows);
}

// nvcc keeps an array in memory if its index is known only when the kernel runs.
__global__ void with_table(const float* in, float* out, int rows) {
  float counts[200] = {};
  for (int y = 0; y < rows; ++y) ++counts[static_cast<int>(in[threadIdx.x + y]) % 200];
  out[threadIdx.x] = counts[threadIdx.x % 200];
}

// nvcc loads each value only when its turn comes.
__global__ void with_window(const float* in, float* out, int /*rows*/) {
  float window[121];
#pragma unroll
  for (int i = 0; i < 121; ++i) window[i] = in[threadIdx.x + i];
  float sum = 0;
#pragma unroll
  for (int i = 0; i < 121; ++i) sum += window[i] * static_cast<float>(i + 1);
  out[threadIdx.x] = sum;
}

void launch(void (*kernel)(const float*, float*, int), int threads) {
  const Numbers<float> in(2048);
  const Numbers<float> out(std::size_t{columns} * 1024);
  // too_many_registers finds unchecked-launch: launch refused, and nobody asked why
  kernel<<<1, threads>>>(in, out, 2);
}
CASE(too_many_registers) { launch(hungry, faulty ? 1024 : 256); }
CASE(registers_that_are_limited) { launch(faulty ? bounded : limited, 1024); }
CASE(values_that_need_not_wait) { launch(with_window, 1024); }
CASE(arrays_that_stay_in_memory) { launch(with_table, 1024); }

CASE(blocks_that_the_runtime_suggests) {
  int blocks = 0;
  int threads = 0;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, hungry);
  launch(hungry, threads);
}

__device__ void flood(int* row, int x, int width) {
  if (x < 0 || x >= width || row[x] < 0) return;
  row[x] = -1;
  // deep_recursion finds out-of-bounds: stack overflow
  // stack_that_the_kernel_fills finds out-of-bounds: stack overflow
  // stack_that_was_not_raised finds out-of-bounds: stack overflow
  flood(row, x + 1, width);
  flood(row, x - 1, width);
}
__global__ void flood_row(int* row, int width) { flood(row, 0, width); }
CASE(deep_recursion) { flood_row<<<1, 1>>>(Numbers<int>(300), faulty ? 300 : 15); }
CASE(stack_that_was_not_raised) {
  if (!faulty) cudaDeviceSetLimit(cudaLimitStackSize, 32 << 10);
  flood_row<<<1, 1>>>(Numbers<int>(300), 300);
}

template <int Count>
__global__ void flood_beside_table(int* row, int width) {
  int table[Count] = {};
  ++table[row[1]];
  flood(row, table[width], width);
}
CASE(stack_that_the_kernel_fills) {
  (faulty ? flood_beside_table<500> : flood_beside_table<50>)<<<1, 1>>>(Numbers<int>(5), 5);
}

// nvcc makes loops of these, so they take no stack. It cannot reorder a sum of floats.
template <typename T>
__device__ T sum_to(T n) {
  return n == 0 ? 0 : n + sum_to(n - 1);
}
__device__ int count_down(int n, int steps) {
  return n == 0 ? steps : count_down(n - 1, steps + 1);
}
__global__ void recurse_at_the_end(int* out, int n) {
  *out = sum_to(n) + static_cast<int>(sum_to(9.0f)) + count_down(n, 0);
}
CASE(recursion_that_becomes_a_loop) { recurse_at_the_end<<<1, 1>>>(Numbers<int>(1), 5000); }
