// Shuffles, votes and reductions, in whole warps, in groups, and in a warp that is not full.
#include "show.hpp"

__device__ int sum_of_warp(int value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  return value;
}

__device__ int through_shared_memory(int t) {
  __shared__ int cells[64];
  cells[t] = t;
  __syncwarp();
  return cells[t ^ 5];
}

template <typename T>
__device__ unsigned matches_all(T value) {
  int all = 7;
  const unsigned lanes = __match_all_sync(0xFFFF, value, &all);
  return lanes + all;
}

// The block, and what its thread number t works out.
#define CASES(X)                                                                            \
  X(0, 64, __shfl_sync(~0u, t, 3))                                                          \
  X(1, 32, __shfl_sync(~0u, t, t + 37))                                                     \
  X(2, 32, __shfl_sync(~0u, t, -1, 8))                                                      \
  X(3, 32, __shfl_up_sync(~0u, t + 0.5f, 3))                                                \
  X(4, 32, __shfl_up_sync(~0u, t, 3, 8))                                                    \
  X(5, 32, __shfl_down_sync(~0u, t + 0.25, 5))                                              \
  X(6, 32, __shfl_down_sync(~0u, 1ll * t << 33, 2, 16) >> 33)                               \
  X(7, 32, __shfl_xor_sync(~0u, t, 6))                                                      \
  X(8, 32, __shfl_xor_sync(~0u, t, 9, 8))                                                   \
  X(9, dim3(8, 8), sum_of_warp(t))                                                          \
  X(10, 40, __ballot_sync(~0u, t % 3 == 0) % 100000)                                        \
  X(11, 40, __all_sync(~0u, t > 3) + 2 * __any_sync(~0u, t == 3))                           \
  X(12, 40, __popc(__activemask()))                                                         \
  X(13, 32, t < 8 ? __shfl_sync(0xFF, t, 7 - t) : __shfl_sync(~0xFFu, t, 31))               \
  X(14, 32, t < 20 ? __ballot_sync(0xFFFFF, t & 1) : 0)                                     \
  X(15, 16, __match_any_sync(0xFFFF, t / 3))                                                \
  X(16, 32,                                                                                 \
    __reduce_add_sync(~0u, t) + __reduce_max_sync(~0u, -t) + __reduce_or_sync(~0u, 1u * t)) \
  X(17, 64, through_shared_memory(t))                                                       \
  X(18, 32,                                                                                 \
    __shfl_xor_sync(~0u, static_cast<unsigned char>(t + 250), 1) +                          \
        __shfl_up_sync(~0u, -1l * t, 33))                                                   \
  X(19, 32, __uni_sync(~0u, t > 40) + 2 * __uni_sync(~0u, t > 4))                           \
  X(20, 16, __match_any_sync(0xFFFF, 1ull * (t / 5) << 40))                                 \
  X(21, 16, matches_all(t / 16) + matches_all(t / 8 + 0.5) / 2)                             \
  X(22, 32,                                                                                 \
    __reduce_min_sync(~0u, t - 5u) + __reduce_xor_sync(~0u, t * t) +                        \
        __reduce_and_sync(~0u, t | 64))                                                     \
  X(23, 40, __syncthreads_count(t % 3) + 100 * __syncthreads_and(t) + 1000 * __syncthreads_or(t))

__global__ void each_thread(int which, double* out) {
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
#define COMPUTE(number, block, expression) \
  if (which == (number)) out[t] = (expression);
  CASES(COMPUTE)  // NOLINT(bugprone-integer-division)
}

void show_lanes(int which, dim3 block, const char* label) {
  Results<double> out(std::size_t{block.x} * block.y);
  each_thread<<<1, block>>>(which, out);
  out.show(label);
}

int main() {
#define SHOW_LANES(number, block, expression) show_lanes(number, block, #expression);
  CASES(SHOW_LANES)
}
