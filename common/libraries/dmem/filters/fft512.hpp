// A transform of 512 points by 64 threads, in their registers, for use inside another kernel.
#pragma once

#include <cuda_runtime.h>

namespace dmem::detail {

constexpr int fft_points = 512;
constexpr int fft_threads = 64;
constexpr int fft_share = fft_points / fft_threads;

// The shared float2 that one transform needs. Neighbouring transforms begin 4 banks apart.
constexpr int fft_scratch = 578;

// Thread t holds the points t, t + 64, t + 128..., before a transform and after it.
using FftShare = float2[fft_share];

__device__ inline float2 times(float2 a, float2 b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// With the two parts exchanged before and after, a forward transform is an inverse one.
__device__ inline float2 exchanged(float2 a) { return make_float2(a.y, a.x); }

__device__ inline void butterfly(float2& a, float2& b) {
  const float2 first = a;
  a = make_float2(first.x + b.x, first.y + b.y);
  b = make_float2(first.x - b.x, first.y - b.y);
}

__device__ inline void fft8(FftShare& v) {
  constexpr float root_half = 0.70710678118654752f;
  const auto quarter_turn = [](float2 a) { return make_float2(a.y, -a.x); };
  const auto eighth_turn = [=](float2 a) {
    return make_float2((a.x + a.y) * root_half, (a.y - a.x) * root_half);
  };
#pragma unroll
  for (int i = 0; i < 4; ++i) butterfly(v[i], v[i + 4]);
  v[5] = eighth_turn(v[5]);
  v[6] = quarter_turn(v[6]);
  v[7] = quarter_turn(eighth_turn(v[7]));
#pragma unroll
  for (int i = 0; i < 8; i += 4) {
    butterfly(v[i], v[i + 2]);
    butterfly(v[i + 1], v[i + 3]);
    v[i + 3] = quarter_turn(v[i + 3]);
    butterfly(v[i], v[i + 1]);
    butterfly(v[i + 2], v[i + 3]);
  }
  const float2 one = v[1];  // the results lie in bit-reversed order
  const float2 three = v[3];
  v[1] = v[4];
  v[3] = v[6];
  v[4] = one;
  v[6] = three;
}

// Multiplies v[k] by exp(-2 pi i k step / 512). No power is more than three products deep.
__device__ inline void twiddle(FftShare& v, int step) {
  FftShare powers;
  sincospif(static_cast<float>(step) * (-2.0f / fft_points), &powers[1].y, &powers[1].x);
#pragma unroll
  for (int k = 1; k < fft_share; ++k) {
    if (k > 1) powers[k] = times(powers[k / 2], powers[k - k / 2]);
    v[k] = times(v[k], powers[k]);
  }
}

// 512 is 8 x 8 x 8: three transforms of 8 points, between which the threads deal their points
// anew. Every thread of the block must call it. No bank conflicts arise with a `Skew` of 2 where a
// warp's threads share a transform, and of 1 where they take turns at 8 transforms.
template <int Skew>
__device__ void fft512(FftShare& v, int t, float2* scratch) {
  const int low = t % 8;
  const int high = t / 8;
  const auto deal = [&](int write_at, int write_step, int read_at, int read_step) {
    __syncthreads();
#pragma unroll
    for (int k = 0; k < fft_share; ++k) scratch[write_at + k * write_step] = v[k];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < fft_share; ++k) v[k] = scratch[read_at + k * read_step];
  };
  fft8(v);
  twiddle(v, t);
  deal(t, 72, high * 72 + low, 8);
  fft8(v);
  twiddle(v, low * 8);
  deal(low * (64 + Skew) + high, 8, t, 64 + Skew);
  fft8(v);
}

}  // namespace dmem::detail
