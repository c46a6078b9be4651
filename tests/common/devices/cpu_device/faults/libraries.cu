// Mistakes in the use of CUDA's header libraries. Each is reported at the caller's line.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>
#include <mma.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_reduce.cuh>

#include "twins.hpp"

namespace cg = cooperative_groups;
namespace wmma = nvcuda::wmma;

template <unsigned Size>
__global__ void swap_with_partner(int* values, unsigned distance) {
  __shared__ int cells[128];
  cells[threadIdx.x] = values[threadIdx.x];
  cg::tiled_partition<Size>(cg::this_thread_block()).sync();
  // partner_outside_the_tile finds shared-race: race in shared memory
  // partner_outside_the_large_tile finds shared-race: race in shared memory
  values[threadIdx.x] = cells[threadIdx.x ^ distance];
}
CASE(partner_outside_the_tile) {
  swap_with_partner<8><<<1, 32>>>(Numbers<int>(32), faulty ? 8 : 4);
}
CASE(partner_outside_the_large_tile) {
  swap_with_partner<64><<<1, 128>>>(Numbers<int>(128), faulty ? 64 : 32);
}

__global__ void across_blocks(int* values, bool whole_grid) {
  const cg::grid_group grid = cg::this_grid();
  values[grid.thread_rank()] = 1;
  if (whole_grid) grid.sync();
  cg::this_thread_block().sync();
  // block_barrier_for_a_grid finds global-race: race in global memory
  if (blockIdx.x == 1) values[64 + threadIdx.x] = values[threadIdx.x];
}
CASE(block_barrier_for_a_grid) {
  const Numbers<int> values(96);
  int* pointer = values;
  bool whole_grid = !faulty;
  void* arguments[] = {&pointer, &whole_grid};
  cudaLaunchCooperativeKernel(across_blocks, 2, 32, arguments);
}

__global__ void stage_for_block(int* values, unsigned count) {
  __shared__ int cells[40];
  const cg::thread_block block = cg::this_thread_block();
  // staging_too_much finds out-of-bounds: read out of bounds
  cg::memcpy_async(block, cells, values, count * sizeof(int));
  cg::wait(block);
  values[threadIdx.x] = cells[31 - threadIdx.x];
}
CASE(staging_too_much) { stage_for_block<<<1, 32>>>(Numbers<int>(32), faulty ? 33 : 32); }

__global__ void stage_for_thread(int* values, bool wait) {
  __shared__ int cells[32];
  __pipeline_memcpy_async(&cells[threadIdx.x], &values[threadIdx.x], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(wait ? 0 : 1);
  // copy_not_awaited finds uninitialized: read of shared memory that nothing wrote
  values[32 + threadIdx.x] = cells[threadIdx.x];
}
CASE(copy_not_awaited) { stage_for_thread<<<1, 32>>>(Numbers<int>(64), !faulty); }

__global__ void move_tile(const float* in, float* out, unsigned stride) {
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> tile;
  // half_a_warp finds barrier: wmma call that only some lanes of a warp reach
  // tile_at_an_odd_column finds misaligned: read at a misaligned address
  wmma::load_matrix_sync(tile, in, 16, wmma::mem_row_major);
  // odd_stride finds misaligned: write at a misaligned address
  // tile_over_the_edge finds out-of-bounds: write out of bounds
  wmma::store_matrix_sync(out, tile, stride, wmma::mem_row_major);
}
void move(unsigned threads, unsigned first, unsigned stride) {
  const Numbers<float> in(320);
  move_tile<<<1, threads>>>(+in + first, Numbers<float>(320), stride);
}
CASE(half_a_warp) { move(faulty ? 16 : 32, 0, 16); }
CASE(tile_at_an_odd_column) { move(32, faulty ? 2 : 8, 16); }
CASE(odd_stride) { move(32, 0, faulty ? 18 : 20); }
CASE(tile_over_the_edge) { move(32, 0, faulty ? 24 : 20); }

__global__ void two_sums(int* values, bool wait) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  int total = 0;
  for (int round = 0; round < 2; ++round) {
    // storage_reused_too_soon finds shared-race: race in shared memory
    total += Reduce(storage).Sum(values[threadIdx.x] + round);
    if (wait) __syncthreads();
  }
  if (threadIdx.x == 0) values[64] = total;
}
CASE(storage_reused_too_soon) { two_sums<<<1, 64>>>(Numbers<int>(65), !faulty); }

struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};
__global__ void merge_sort(int* values) {
  using Sort = cub::BlockMergeSort<int, 32, 2>;
  __shared__ Sort::TempStorage storage;
  int own[2] = {values[threadIdx.x], values[63 - threadIdx.x]};
  Sort(storage).Sort(own, Less());
  values[64 + threadIdx.x] = own[0];
}
CASE(cub_reads_past_the_keys_in_its_storage) { merge_sort<<<1, 32>>>(Numbers<int>(96)); }

// As CUB's histogram does.
__global__ void load_as_vectors(int* values, int chosen) {
  int few[3] = {values[0], values[1], values[2]};
  int many[8];
  for (int i = 0; i < 2; ++i) reinterpret_cast<int4*>(many)[i] = reinterpret_cast<int4*>(values)[i];
  values[0] = few[chosen] + many[chosen];
}
CASE(local_array_filled_with_vectors) { load_as_vectors<<<1, 1>>>(Numbers<int>(8), 2); }

void negate(const int* in, int* out) {
  // output_too_short finds out-of-bounds: write out of bounds
  // input_never_filled finds uninitialized: read of memory that nothing wrote
  thrust::transform(thrust::device, in, in + 100, out, thrust::negate<int>());
}
CASE(output_too_short) { negate(Numbers<int>(100), Numbers<int>(faulty ? 99 : 100)); }
CASE(input_never_filled) {
  int* in = nullptr;
  cudaMalloc(&in, 100 * sizeof(int));
  if (!faulty) cudaMemset(in, 0, 100 * sizeof(int));
  negate(in, Numbers<int>(100));
  cudaFree(in);
}
