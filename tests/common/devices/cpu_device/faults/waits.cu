// Threads that wait for each other in loops. Each wait must end, whichever thread runs first.
#include <cassert>

#include "twins.hpp"

__global__ void expect(const int* value, int expected) { assert(*value == expected); }

__global__ void count_under_lock(int* lock, int* count, bool fence) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  if (fence) __threadfence();
  // lock_in_one_warp finds global-race: race in global memory
  // lock_across_blocks finds global-race: race in global memory
  ++*count;
  if (fence) __threadfence();
  atomicExch(lock, 0);
}
void count_threads(int blocks, int threads, bool fence) {
  const Numbers<int> count(1);
  count_under_lock<<<blocks, threads>>>(Numbers<int>(1), count, fence);
  expect<<<1, 1>>>(count, blocks * threads);
}
CASE(lock_in_one_warp) { count_threads(1, 32, !faulty); }
CASE(lock_across_blocks) { count_threads(3, 1, !faulty); }

// Every attempt changes the semaphore, and then changes it back.
__global__ void wait_for_last_thread(int* semaphore) {
  if (blockIdx.x + 1 == gridDim.x && threadIdx.x + 1 == blockDim.x) {
    atomicAdd(semaphore, 1);
  } else if (blockIdx.x + threadIdx.x == 0) {
    while (atomicSub(semaphore, 1) <= 0) atomicAdd(semaphore, 1);
  }
}
CASE(a_semaphore) {
  wait_for_last_thread<<<1, 2>>>(Numbers<int>(1));
  wait_for_last_thread<<<2, 64>>>(Numbers<int>(1));
}

__global__ void poll_around_fence(int* flag) {
  if (blockIdx.x == 1) atomicExch(flag, 1);
  while (blockIdx.x == 0 && *flag == 0) __threadfence();
}
CASE(a_fence_in_the_loop) { poll_around_fence<<<2, 1>>>(Numbers<int>(1)); }

// A hint about caches has the flag loaded again, but it orders nothing.
__global__ void poll_past_caches(int* flag, bool with_hint) {
  // uncached_flag finds global-race: race in global memory
  if (threadIdx.x == 32) atomicExch(flag, 1);
  while (threadIdx.x == 0 && (with_hint ? __ldcv(flag) : atomicOr(flag, 0)) == 0) continue;
}
CASE(uncached_flag) { poll_past_caches<<<1, 64>>>(Numbers<int>(1), faulty); }

__global__ void message(int* out, bool fence) {
  __shared__ volatile int is_sent;
  __shared__ int text;
  if (threadIdx.x == 0) is_sent = 0;
  __syncthreads();
  if (threadIdx.x == 40) {
    text = 7;
    if (fence) __threadfence_block();
    is_sent = 1;
  }
  if (threadIdx.x != 0) return;
  while (is_sent == 0) continue;
  // flag_in_shared_memory finds shared-race: race in shared memory
  *out = text;
}
CASE(flag_in_shared_memory) {
  const Numbers<int> out(1);
  message<<<1, 64>>>(out, !faulty);
  expect<<<1, 1>>>(out, 7);
}

__global__ void await_arrivals() {
  __shared__ int arrivals;
  if (threadIdx.x == 0) arrivals = 0;
  __syncthreads();
  atomicAdd(&arrivals, 1);
  while (*static_cast<volatile int*>(&arrivals) < 64) continue;
}
CASE(a_counter_in_shared_memory) { await_arrivals<<<1, 64>>>(); }

__global__ void sum_in_step(int* out, bool wait) {
  __shared__ volatile int sums[64];
  sums[threadIdx.x] = sums[threadIdx.x + 32] = 1;
  __syncthreads();
  const int sum = sums[threadIdx.x] + sums[threadIdx.x + 16];
  if (wait) __syncwarp();
  // volatile_is_no_barrier finds shared-race: race in shared memory
  sums[threadIdx.x] = sum;
  out[threadIdx.x] = sum;
}
CASE(volatile_is_no_barrier) { sum_in_step<<<1, 32>>>(Numbers<int>(32), !faulty); }
