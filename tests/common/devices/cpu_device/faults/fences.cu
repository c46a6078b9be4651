// What fences, atomics and volatile order, and what they do not.
#include "twins.hpp"

enum class Slip {
  none,
  by_number,
  dropped_ticket,
  no_barrier,
  block_fence,
  early_fence,
  own_counter
};

__device__ unsigned take_ticket(unsigned* counters, Slip slip) {
  if (slip == Slip::own_counter) return atomicAdd(counters + blockIdx.x, 1) + 1;
  if (slip == Slip::by_number) return blockIdx.x + atomicAdd(counters, 1) / 9;
  if (slip != Slip::dropped_ticket) return atomicAdd(counters, 1);
  atomicAdd(counters, 1);
  return blockIdx.x + 1;
}

// Each block writes its row, and the one that ends last reads the first row.
__global__ void last_block_reads(int* rows, unsigned* counters, int* out, Slip slip) {
  __shared__ bool is_last;
  if (slip == Slip::early_fence) __threadfence();
  // last_block_by_number finds global-race: race in global memory
  rows[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  if (slip == Slip::block_fence) __threadfence_block();
  if (slip != Slip::block_fence && slip != Slip::early_fence) __threadfence();
  if (slip != Slip::no_barrier) __syncthreads();
  if (threadIdx.x == 0) is_last = take_ticket(counters, slip) == gridDim.x - 1;
  __syncthreads();
  for (unsigned row = 0; is_last && row < gridDim.x; ++row) {
    // ticket_is_dropped finds global-race: race in global memory
    // only_thread_0_is_released finds global-race: race in global memory
    // fence_for_the_block_only finds global-race: race in global memory
    // fence_before_the_write finds global-race: race in global memory
    // atomic_on_another_address finds global-race: race in global memory
    out[threadIdx.x] += rows[row * blockDim.x + threadIdx.x];
  }
  if (is_last && threadIdx.x == 0 && slip == Slip::none) *counters = 0;
}
void read_rows(Slip slip, bool faulty) {
  last_block_reads<<<4, 40>>>(Numbers<int>(160), Numbers<unsigned>(4), Numbers<int>(40),
                              faulty ? slip : Slip::none);
}
CASE(last_block_by_number) { read_rows(Slip::by_number, faulty); }
CASE(ticket_is_dropped) { read_rows(Slip::dropped_ticket, faulty); }
CASE(only_thread_0_is_released) { read_rows(Slip::no_barrier, faulty); }
CASE(fence_for_the_block_only) { read_rows(Slip::block_fence, faulty); }
CASE(fence_before_the_write) { read_rows(Slip::early_fence, faulty); }
CASE(atomic_on_another_address) { read_rows(Slip::own_counter, faulty); }

// Thread 0's fence also releases what its block wrote before the barrier.
__global__ void chain_of_blocks(int* rows, volatile int* flags) {
  while (blockIdx.x > 0 && threadIdx.x == 0 && flags[blockIdx.x - 1] >= 0) continue;
  __syncthreads();
  rows[blockIdx.x * 64 + threadIdx.x] = blockIdx.x == 0 ? 1 : rows[63 - threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0) return;
  __threadfence();
  flags[blockIdx.x] = -1;
}
CASE(order_is_passed_from_block_to_block) {
  chain_of_blocks<<<6, 64>>>(Numbers<int>(384), Numbers<int>(6));
}

__global__ void count_under_lock(int* locks, int* count, int lock_count, bool fence_after_taking) {
  const int open = 2 * static_cast<int>(blockIdx.x % lock_count);
  int* const lock = locks + open;
  while (atomicCAS(lock, open, -1) != open) continue;
  if (fence_after_taking) __threadfence();
  // two_locks_for_one_value finds global-race: race in global memory
  // no_fence_after_taking_the_lock finds global-race: race in global memory
  ++*count;
  __threadfence();
  atomicExch(lock, open);
}
CASE(two_locks_for_one_value) {
  count_under_lock<<<40, 33>>>(Numbers<int>(4), Numbers<int>(1), faulty ? 2 : 1, true);
}
CASE(no_fence_after_taking_the_lock) {
  count_under_lock<<<4, 1>>>(Numbers<int>(4), Numbers<int>(1), 1, !faulty);
}

// The writer may have waited for the first reader only.
__global__ void overwrite_after_readers(int* value, int* done, int* out, int awaited) {
  if (blockIdx.x < 2) out[blockIdx.x] = *value;
  __threadfence();
  if (static_cast<int>(blockIdx.x) < awaited) atomicAdd(done, 1);
  if (blockIdx.x != 3) return;
  while (atomicAdd(done, 0) < awaited) continue;
  // one_reader_is_not_awaited finds global-race: race in global memory
  *value = 5;
}
CASE(one_reader_is_not_awaited) {
  overwrite_after_readers<<<4, 1>>>(Numbers<int>(1), Numbers<int>(1), Numbers<int>(2),
                                    faulty ? 1 : 2);
}

__global__ void pass_message(int* text, int* flag, int* out, bool release) {
  if (blockIdx.x == 0) {
    *text = 7;
    if (release) asm volatile("st.release.gpu.s32 [%0], 1;" ::"l"(flag) : "memory");
    if (!release) asm volatile("st.relaxed.gpu.s32 [%0], 1;" ::"l"(flag) : "memory");
    return;
  }
  for (int is_sent = 0; is_sent == 0;)  // NOLINT(bugprone-infinite-loop)
    asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(is_sent) : "l"(flag) : "memory");
  // relaxed_store finds global-race: race in global memory
  *out = *text;
}
CASE(relaxed_store) {
  pass_message<<<2, 1>>>(Numbers<int>(1), Numbers<int>(1), Numbers<int>(1), !faulty);
}

// These are the instructions of cuda::barrier.
__global__ void barrier_for_two_warps(int* out, unsigned read) {
  __shared__ int cells[96];
  __shared__ long barrier;
  if (threadIdx.x == 0) asm volatile("mbarrier.init.b64 [%0], 64;" ::"l"(&barrier) : "memory");
  __syncthreads();
  cells[threadIdx.x] = 1;
  if (threadIdx.x >= 64) return;
  long phase = 0;
  asm volatile("mbarrier.arrive.b64 %0, [%1];" : "=l"(phase) : "l"(&barrier) : "memory");
  for (int is_over = 0; is_over == 0;) {  // NOLINT(bugprone-infinite-loop)
    asm volatile("{ .reg .pred p; mbarrier.test_wait.b64 p, [%1], %2; selp.s32 %0, 1, 0, p; }"
                 : "=r"(is_over)
                 : "l"(&barrier), "l"(phase)
                 : "memory");
  }
  // barrier_leaves_a_warp_out finds shared-race: race in shared memory
  out[threadIdx.x] = cells[read + threadIdx.x % 32];
}
CASE(barrier_leaves_a_warp_out) {
  barrier_for_two_warps<<<1, 96>>>(Numbers<int>(64), faulty ? 64 : 32);
}

__global__ void produce_and_consume(int* out, bool too_early) {
  __shared__ int cells[32];
  if (threadIdx.x < 32) {
    if (!too_early) cells[threadIdx.x] = 1;
    asm volatile("bar.arrive 1, 64;" ::: "memory");
    if (too_early) cells[threadIdx.x] = 1;
    return;
  }
  asm volatile("bar.sync 1, 64;" ::: "memory");
  // written_after_arriving finds shared-race: race in shared memory
  out[threadIdx.x] = cells[63 - threadIdx.x];
}
CASE(written_after_arriving) { produce_and_consume<<<1, 64>>>(Numbers<int>(64), faulty); }

template <bool InShared>
__global__ void meet_the_outer_lanes(int* global, unsigned mask) {
  __shared__ int cell;
  if (threadIdx.x == 0) cell = 0;
  __syncthreads();
  int* const value = InShared ? &cell : global;
  global[1 + threadIdx.x] = *value;
  if ((mask >> threadIdx.x & 1) != 0) __syncwarp(mask);
  // middle_lanes_left_out_of_shared finds shared-race: race in shared memory
  // middle_lanes_left_out_of_global finds global-race: race in global memory
  if (threadIdx.x == 0) *value = 9;
}
CASE(middle_lanes_left_out_of_shared) {
  meet_the_outer_lanes<true><<<1, 32>>>(Numbers<int>(33), faulty ? 0xFF0000FF : ~0U);
}
CASE(middle_lanes_left_out_of_global) {
  meet_the_outer_lanes<false><<<1, 32>>>(Numbers<int>(33), faulty ? 0xFF0000FF : ~0U);
}

__global__ void count_volatile(int* total, bool atomically) {
  if (atomically) atomicAdd(total, 1);
  // volatile_is_not_atomic finds global-race: race in global memory
  if (!atomically) *static_cast<volatile int*>(total) += 1;
}
CASE(volatile_is_not_atomic) { count_volatile<<<2, 64>>>(Numbers<int>(1), !faulty); }

__global__ void take_slot(int* count, int* slots, bool in_two_steps) {
  const int peeked = in_two_steps ? *count : 0;
  // read_and_then_atomic finds global-race: race in global memory
  const int given = atomicAdd(count, 1);
  slots[threadIdx.x] = in_two_steps ? peeked : given;
}
CASE(read_and_then_atomic) { take_slot<<<1, 64>>>(Numbers<int>(1), Numbers<int>(64), faulty); }

__global__ void count_for_block(int* total, bool is_for_block) {
  // atomic_for_one_block finds global-race: race in global memory
  is_for_block ? atomicAdd_block(total, 1) : atomicAdd(total, 1);
}
CASE(atomic_for_one_block) {
  count_for_block<<<1, 64>>>(Numbers<int>(1), true);
  count_for_block<<<2, 1>>>(Numbers<int>(1), faulty);
}

__global__ void divide_by_maximum(int* maximum, int* values) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicMax(maximum, values[i] + 1);
  __syncthreads();
  // total_read_in_the_same_launch finds global-race: race in global memory
  // total_read_in_the_same_launch says: second launch
  values[i] /= *maximum;
}
CASE(total_read_in_the_same_launch) {
  divide_by_maximum<<<faulty ? 2 : 1, 32>>>(Numbers<int>(1), Numbers<int>(64));
}

template <bool Fence>
__global__ void sum_volatile_parts(volatile int* parts, unsigned* count, int* total) {
  parts[blockIdx.x] = 1;
  if constexpr (Fence) __threadfence();
  if (atomicAdd(count, 1) != gridDim.x - 1) return;
  int sum = 0;
  // volatile_is_no_fence finds global-race: race in global memory
  // volatile_is_no_fence says: put __threadfence() between
  for (unsigned i = 0; i < gridDim.x; ++i) sum += parts[i];
  *total = sum;
}
CASE(volatile_is_no_fence) {
  const auto kernel = faulty ? sum_volatile_parts<false> : sum_volatile_parts<true>;
  kernel<<<4, 1>>>(Numbers<int>(4), Numbers<unsigned>(1), Numbers<int>(1));
}

__global__ void raise_to(volatile int* value, bool differently) {
  const int mine = differently ? static_cast<int>(blockIdx.x) + 1 : 1;
  // test_and_then_store finds global-race: race in global memory
  if (mine > *value) *value = mine;
}
CASE(test_and_then_store) { raise_to<<<2, 32>>>(Numbers<int>(1), faulty); }

__global__ void append_if_room(int* count, int* flag, bool tests_count) {
  if (*flag == 0) atomicExch(flag, 1);
  // room_tested_before_the_atomic finds global-race: race in global memory
  if (!tests_count || *count < 40) atomicAdd(count, 1);
}
CASE(room_tested_before_the_atomic) {
  append_if_room<<<2, 32>>>(Numbers<int>(1), Numbers<int>(1), faulty);
}
