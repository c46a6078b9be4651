// Races within a launch, barriers that not all reach, and the idioms that only look like either.
#include "twins.hpp"

__global__ void reverse(int* values, bool wait) {
  __shared__ int tile[64];
  tile[threadIdx.x] = values[threadIdx.x];
  if (wait) __syncthreads();
  // no_barrier_after_filling finds shared-race: race in shared memory
  values[threadIdx.x] = tile[63 - threadIdx.x];
}
CASE(no_barrier_after_filling) { reverse<<<1, 64>>>(Numbers<int>(64), !faulty); }

__global__ void two_rounds(int* values, bool wait) {
  __shared__ int tile[64];
  for (int round = 0; round < 2; ++round) {
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    // no_barrier_before_refilling finds shared-race: race in shared memory
    values[threadIdx.x] += tile[threadIdx.x / 2] + 1;
    if (wait) __syncthreads();
  }
}
CASE(no_barrier_before_refilling) { two_rounds<<<1, 64>>>(Numbers<int>(64), !faulty); }

__global__ void within_a_warp(int* values, bool wait) {
  __shared__ int tile[32];
  tile[threadIdx.x] = values[threadIdx.x];
  if (wait) __syncwarp();
  // trusting_lockstep finds shared-race: race in shared memory
  values[threadIdx.x] = tile[threadIdx.x ^ 1];
}
CASE(trusting_lockstep) { within_a_warp<<<1, 32>>>(Numbers<int>(32), !faulty); }

__global__ void across_warps(int* values, bool whole_block) {
  __shared__ int tile[64];
  tile[threadIdx.x] = values[threadIdx.x];
  if (whole_block) __syncthreads();
  __syncwarp();
  // warp_barrier_for_a_block finds shared-race: race in shared memory
  values[threadIdx.x] = tile[threadIdx.x % 32];
}
CASE(warp_barrier_for_a_block) { across_warps<<<1, 64>>>(Numbers<int>(64), !faulty); }

__global__ void histogram(int* out, bool wait) {
  __shared__ int bins[64];
  bins[threadIdx.x] = 0;
  __syncthreads();
  // bins_read_too_soon finds shared-race: race in shared memory
  atomicAdd(&bins[threadIdx.x ^ 33], 1);
  if (wait) __syncthreads();
  atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}
CASE(bins_read_too_soon) { histogram<<<1, 64>>>(Numbers<int>(64), !faulty); }

__global__ void count(int* total, bool atomically) {
  if (atomically) atomicAdd(total, 1);
  // sum_in_one_block finds global-race: race in global memory
  // sum_across_blocks finds global-race: race in global memory
  if (!atomically) *total += 1;
}
CASE(sum_in_one_block) { count<<<1, 64>>>(Numbers<int>(1), !faulty); }
CASE(sum_across_blocks) { count<<<4, 1>>>(Numbers<int>(1), !faulty); }

// The barrier does not reach the neighbouring block.
__global__ void shift_left(const char* in, char* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const char next = in[i + 1];
  __syncthreads();
  // filter_in_place finds global-race: race in global memory
  out[i] = next;
}
CASE(filter_in_place) {
  const Numbers<char> image(65);
  const Numbers<char> other(65);
  shift_left<<<2, 32>>>(image, faulty ? +image : +other);
}

__global__ void announce(int* found, bool differently) {
  // last_writer_wins finds global-race: race in global memory
  *found = differently ? static_cast<int>(threadIdx.x) : 1;
}
CASE(last_writer_wins) { announce<<<3, 64>>>(Numbers<int>(1), faulty); }

__global__ void clear_and_count(int* total, bool clear) {
  if (clear && blockIdx.x == 0) *total = 0;
  // cleared_by_the_first_block finds global-race: race in global memory
  atomicAdd(total, 1);
}
CASE(cleared_by_the_first_block) { clear_and_count<<<2, 1>>>(Numbers<int>(1), faulty); }

__global__ void early_exit(int* out, unsigned count) {
  if (threadIdx.x >= count) return;
  // return_before_a_barrier finds barrier: barrier that only some threads reach
  __syncthreads();
  out[threadIdx.x] = 1;
}
CASE(return_before_a_barrier) { early_exit<<<1, 64>>>(Numbers<int>(64), faulty ? 50 : 64); }

__global__ void two_branches(int* out, bool by_thread) {
  if ((by_thread ? threadIdx.x : blockIdx.x) < 1) {
    // one_barrier_in_each_branch finds barrier: barrier that only some threads reach
    __syncthreads();
    out[blockIdx.x * 64 + threadIdx.x] = 1;
  } else {
    out[blockIdx.x * 64 + threadIdx.x] = 2;
    __syncthreads();
  }
}
CASE(one_barrier_in_each_branch) { two_branches<<<2, 64>>>(Numbers<int>(128), faulty); }

__global__ void half_a_warp(int* out, unsigned mask) {
  // mask_too_narrow finds barrier: warp call from a lane that its mask leaves out
  if (threadIdx.x < 16) out[threadIdx.x] = __shfl_sync(mask, out[threadIdx.x], 0);
}
CASE(mask_too_narrow) { half_a_warp<<<1, 32>>>(Numbers<int>(32), faulty ? 0xFF : 0xFFFF); }

__global__ void same_value_everywhere(int* out) {
  __shared__ int size;
  size = 7;
  out[threadIdx.x] = size;
}
CASE(every_thread_sets_one_value_and_reads_it) {
  same_value_everywhere<<<1, 64>>>(Numbers<int>(64));
}

__global__ void neighbouring_bytes(char* bytes) { ++bytes[threadIdx.x]; }
CASE(threads_own_neighbouring_bytes) { neighbouring_bytes<<<1, 64>>>(Numbers<char>(64)); }

__global__ void float_maximum(const float* in, int* maximum) {
  const float mine = in[(blockIdx.x * blockDim.x + threadIdx.x) ^ 21];
  for (int seen = *maximum; __int_as_float(seen) < mine;) {
    seen = atomicCAS(maximum, seen, __float_as_int(mine));
  }
}
CASE(a_loop_around_compare_and_swap) {
  float_maximum<<<2, 32>>>(Numbers<float>(64), Numbers<int>(1));
}

__global__ void partial_warp_barrier(int* values) {
  if (threadIdx.x >= 8) return;
  values[threadIdx.x] = 1;
  __syncwarp(0xFF);
  values[8 + threadIdx.x] = values[7 - threadIdx.x];
}
CASE(some_lanes_meet_by_themselves) { partial_warp_barrier<<<1, 32>>>(Numbers<int>(16)); }

__global__ void start_with_exchange(int* out) {
  __shared__ int hits;
  atomicExch(&hits, 0);
  __syncthreads();
  out[threadIdx.x] = hits;
}
CASE(an_exchange_gives_the_first_value) { start_with_exchange<<<1, 64>>>(Numbers<int>(64)); }
