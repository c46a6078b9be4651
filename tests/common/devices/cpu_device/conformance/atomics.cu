// Each atomic, and the patterns built from them: a lock, and a last block that finishes the job.
#include "show.hpp"

__global__ void one_at_a_time(int* out) {
  __shared__ int cell;
  __shared__ unsigned counter;
  cell = 10;
  counter = 1;
  const int olds[] = {atomicAdd(&cell, 5),
                      atomicSub(&cell, 3),
                      atomicExch(&cell, -4),
                      atomicMax(&cell, -9),
                      atomicMin(&cell, -9),
                      atomicAnd(&cell, 0xFC),
                      atomicOr(&cell, 3),
                      atomicXor(&cell, 0x11),
                      atomicCAS(&cell, 0, 1),
                      atomicCAS(&cell, 0xE6, 1),
                      cell};
  for (const int old : olds) *out++ = old;
  for (int i = 0; i < 4; ++i) *out++ = atomicInc(&counter, 2);
  for (int i = 0; i < 4; ++i) *out++ = atomicDec(&counter, 2);
}

__global__ void all_together(float* sum, double* exact, unsigned long long* wide) {
  atomicAdd(sum, 0.5);
  atomicAdd(exact, threadIdx.x);
  atomicMax(wide, 1ull << threadIdx.x % 40);
}

// The other widths and scopes.
__global__ void wide_and_narrow(double* out) {
  __shared__ long long wide;
  __shared__ unsigned long long bits;
  __shared__ float real;
  __shared__ unsigned short narrow[2];
  wide = bits = real = narrow[0] = narrow[1] = 3;
  *out++ = atomicMin(&wide, -(1ll << 20));
  *out++ = atomicMax_block(&wide, -7);
  *out++ = atomicXor_system(&wide, 1);
  *out++ = wide;
  *out++ = atomicAdd_block(&bits, 0xFFFFFFFFull);
  *out++ = atomicCAS(&bits, 2, 9) >> 16;
  *out++ = atomicMin(&bits, -1ull) >> 16;
  *out++ = atomicExch_system(&bits, 5) >> 16;
  *out++ = atomicExch(&real, 0.25f);
  *out++ = atomicAdd_system(&real, 1);
  *out++ = real;
  *out++ = atomicCAS(&narrow[1], 3, 0xFFFF);
  *out++ = narrow[0] + narrow[1];
}

__device__ int lock = 0;
__device__ unsigned finished = 0;

__global__ void under_a_lock(int* total) {
  if (threadIdx.x % 32 != 0) return;
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  __threadfence();
  *total += 1 + blockIdx.x;
  __threadfence();
  atomicExch(&lock, 0);
}

__global__ void last_block_adds_up(volatile int* parts) {
  parts[1 + blockIdx.x] = blockIdx.x * blockIdx.x;
  __threadfence();
  if (atomicInc(&finished, gridDim.x) != gridDim.x - 1) return;
  for (unsigned block = 0; block < gridDim.x; ++block) parts[0] = parts[0] + parts[1 + block];
}

// The first warp waits for the second.
__global__ void wait_for_a_later_warp(int* flag) {
  if (threadIdx.x == 32) atomicExch(flag, 5);
  if (threadIdx.x != 0) return;
  while (atomicAdd(flag, 0) == 0) {
  }
  flag[1] = 6;
}

int main() {
  Results<int> olds(19);
  one_at_a_time<<<1, 1>>>(olds);
  olds.show("old values");

  Results<double> others(13);
  wide_and_narrow<<<1, 1>>>(others);
  others.show("other types");

  Results<float> sum(1);
  Results<double> exact(1);
  Results<unsigned long long> wide(1);
  all_together<<<7, 100>>>(sum, exact, wide);
  sum.show("float");
  exact.show("double");
  wide.show("64 bits");

  Results<int> total(1);
  under_a_lock<<<6, 64>>>(total);
  total.show("under a lock");
  Results<int> parts(9);
  last_block_adds_up<<<8, 1>>>(parts);
  parts.show("last block");
  Results<int> flag(2);
  wait_for_a_later_warp<<<1, 64>>>(flag);
  flag.show("waited");
}
