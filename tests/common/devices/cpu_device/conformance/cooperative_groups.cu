// Cooperative groups of every size, their collectives, asynchronous copies and the grid's barrier.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>

#include "show.hpp"

namespace cg = cooperative_groups;

// Everything about a group's shape, two digits for each fact.
template <typename Group>
__device__ int shape(const Group& group) {
  return ((group.meta_group_size() * 100 + group.meta_group_rank()) * 100 + group.size()) * 100 +
         group.thread_rank();
}

template <typename Group>
__device__ int sum_through_memory(const Group& group, int t) {
  __shared__ int cells[256];
  cells[t] = t;
  group.sync();
  int sum = 0;
  for (unsigned i = 0; i < group.size(); ++i) sum += cells[t - group.thread_rank() + i];
  cg::sync(group);
  return sum;
}

struct Pixel {
  unsigned char channels[7];
};

// Neither commutative nor associative, so it shows the order of the steps.
struct Digits {
  __device__ int operator()(int a, int b) const { return (3 * a + b) % 1000; }
};

template <typename Group>
__device__ int matches(const Group& group, int value) {
  int all_equal = 0;
  const unsigned all = group.match_all(value, all_equal);
  return (group.match_any(value) * 100 + all % 100) * 10 + (all_equal != 0);
}

__device__ const int squares[12] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121};

__device__ int copied_by_group(const cg::thread_block& block, int t) {
  __shared__ int cells[2][12];
  cg::memcpy_async(block, cells[0], squares, sizeof(squares));
  cg::memcpy_async(block, cells[1], 12, squares + 8, 4);
  cg::wait_prior<1>(block);
  const int first = cells[0][11 - t];
  cg::wait(block);
  return first + 1000 * cells[1][t % 4];
}

__device__ int copied_by_thread(int t) {
  __shared__ int2 cells[6];
  __pipeline_memcpy_async(&cells[t].x, squares + t, 4);
  __pipeline_commit();
  __pipeline_memcpy_async(&cells[t].y, squares + t, 4, size_t{4} * (t % 2));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  return cells[t].x + 1000 * cells[t].y;
}

// The block, the step between the threads that are shown, and what thread number t works out.
#define CASES(X)                                                                                   \
  X(0, dim3(4, 3, 2), 1, block.thread_rank() * 1000 + block.thread_index().y * 100 + block.size()) \
  X(1, 40, 3, shape(eight))                                                                        \
  X(2, 64, 5, shape(cg::thread_block_tile<4>(cg::tiled_partition<4>(warp))))                       \
  X(3, 4, 1, shape(cg::this_thread()))                                                             \
  X(4, 16, 1, eight.shfl(t, 11) * 10000 + eight.shfl_up(t, 3) * 100 + eight.shfl_down(t, 2))       \
  X(5, 16, 1, eight.shfl_xor(t + 0.5, 5))                                                          \
  X(6, 8, 1,                                                                                       \
    eight.shfl_down(Pixel{{0, 0, 0, 0, 0, 0, static_cast<unsigned char>(t)}}, 1).channels[6])      \
  X(7, 24, 4, eight.ballot(t % 3 == 0) * 100 + eight.any(t == 9) * 10 + eight.all(t > 3))          \
  X(8, 16, 1, matches(eight, t < 8 ? t / 3 : 7))                                                   \
  X(9, 42, 3, sum_through_memory(cg::tiled_partition(block, 4), t))                                \
  X(10, 40, 13, sum_through_memory<cg::thread_group>(block, t))                                    \
  X(11, 256, 40, sum_through_memory(cg::tiled_partition<64>(block), t))                            \
  X(12, 32, 2, sum_through_memory(cg::tiled_partition(cg::tiled_partition(block, 16), 2), t))      \
  X(13, 32, 1, t % 3 == 1 ? shape(cg::coalesced_threads()) : 0)                                    \
  X(14, 32, 1, shape(thirds))                                                                      \
  X(15, 16, 1, shape(cg::binary_partition(eight, t % 4 == 0)))                                     \
  X(16, 32, 1, shape(cg::tiled_partition(thirds, 4)))                                              \
  X(17, 32, 1, thirds.shfl(t, 2) * 10000 + thirds.shfl_up(t, 2) * 100 + thirds.shfl_down(t, 3))    \
  X(18, 32, 2, thirds.ballot(t % 2) + matches(thirds, t / 12))                                     \
  X(19, 64, 16,                                                                                    \
    cg::reduce(warp, t, cg::plus<int>()) + cg::reduce(eight, 0.5F * t, cg::greater<float>()))      \
  X(20, 32, 5,                                                                                     \
    cg::reduce(thirds, t, cg::less<int>()) + 100 * cg::reduce(thirds, t, cg::bit_xor<int>()))      \
  X(21, 8, 1, cg::reduce(eight, t, Digits()) + 1000 * cg::inclusive_scan(eight, t, Digits()))      \
  X(22, 32, 1, cg::inclusive_scan(thirds, t) + 1000 * cg::exclusive_scan(eight, t))                \
  X(23, 16, 1, cg::exclusive_scan(eight, t * 5 % 7, cg::greater<int>()))                           \
  X(24, 256, 31, shape(cg::tiled_partition<64>(block)))                                            \
  X(25, 256, 50, large.shfl(t, 70) * 100 + large.any(t == 200) * 10 + large.all(t != 200))         \
  X(26, 256, 50, cg::reduce(large, 1.0 * t, cg::plus<double>()))                                   \
  X(27, 256, 16, cg::inclusive_scan(large, 1) + 1000 * cg::exclusive_scan(large, 2))               \
  X(28, 32, 5, cg::invoke_one_broadcast(eight, [&] { return t / 8; }))                             \
  X(29, 12, 1, copied_by_group(block, t))                                                          \
  X(30, 6, 1, copied_by_thread(t))                                                                 \
  X(31, 1, 1, cg::this_grid().is_valid())

__global__ void each_thread(int which, int step, double* out) {
  const cg::thread_block block = cg::this_thread_block();
  const int t = block.thread_rank();
  const auto warp = cg::tiled_partition<32>(block);
  const cg::thread_block_tile<8> eight = cg::tiled_partition<8>(block);
  double result = 0;
#define thirds cg::labeled_partition(warp, 2 - t % 3)
#define large cg::tiled_partition<128>(block)
#define COMPUTE(number, threads, step, ...) \
  if (which == (number)) result = (__VA_ARGS__);
  CASES(COMPUTE)  // NOLINT(bugprone-integer-division)
  if (t % step == 0) out[t / step] = result;
}

void show_threads(int which, dim3 block, unsigned step, const char* label) {
  Results<double> out((block.x * block.y * block.z + step - 1) / step);
  each_thread<<<1, block>>>(which, step, out);
  out.show(label);
}

// In each round, every thread adds the value of a thread in another block to its own.
__global__ void pass_around(int* values, int* facts) {
  const cg::grid_group grid = cg::this_grid();
  const int own = grid.thread_rank();
  values[own] = own;
  for (int round = 0; round < 3; ++round) {
    grid.sync();
    const int other = values[(own + 50) % grid.size()];
    cg::sync(grid);
    values[own] += other;
  }
  if (own != 200) return;
  facts[0] = grid.is_valid();
  facts[1] = grid.num_blocks();
  facts[2] = grid.block_rank();
  facts[3] = grid.block_index().x;
  facts[4] = grid.dim_blocks().y;
  facts[5] = grid.num_threads();
}

int main() {
#define SHOW_THREADS(number, threads, step, ...) show_threads(number, threads, step, #__VA_ARGS__);
  CASES(SHOW_THREADS)

  Results<int> values(240);
  Results<int> facts(6);
  int* pointers[] = {values, facts};
  void* arguments[] = {&pointers[0], &pointers[1]};
  SHOW(cudaLaunchCooperativeKernel(pass_around, dim3(3, 2), 40, arguments));
  values.show("after three rounds", 48);
  facts.show("the grid");
}

#undef thirds
#undef large
