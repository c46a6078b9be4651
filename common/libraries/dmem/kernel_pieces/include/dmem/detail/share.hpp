// How the lanes of a warp divide a piece of a row among them, so that their accesses are coalesced
// at any address and any width.
#pragma once

#include <dmem/detail/run.hpp>
#include <dmem/detail/tiles.hpp>

namespace dmem::detail {

constexpr int warp_lanes = 32;

// One thread's samples of a row: x, x + Step, x + 2 * Step and so on, of which `count` exist.
template <int N, int Step = warp_lanes>
struct Share {
  int x;
  int count;
  bool is_run;  // they are instead N neighbours at an aligned address

  // The warp has up to 32 * N samples from `first` on. Each lane gets a run, and if a few samples
  // are left at the row's end, the spare lanes get one each. Where that does not work, lane 0 gets
  // samples 0, 32, 64 and so on, and lane 1 gets 1, 33, 65.
  __device__ static Share of_lane(int first, int w, bool has_aligned_rows) {
    const int lane = threadIdx.x % warp_lanes;
    const int samples = min(w - first, warp_lanes * N);
    const int runs = samples / N;
    if (has_aligned_rows && runs + samples % N <= warp_lanes) {
      if (lane < runs) return {first + lane * N, N, true};
      return {first + runs * N + lane - runs, lane - runs < samples % N ? 1 : 0, false};
    }
    return {first + lane, (w - first - lane + warp_lanes - 1) / warp_lanes, false};
  }

  // Loads this share of several rows, which are `step_bytes` apart. Only the first `rows` exist.
  template <int Rows, typename T>
  __device__ void load(const T* row, std::size_t step_bytes, int rows,
                       Run<T, N> (&runs)[Rows]) const {
    const auto first_of = [&](int r) {
      return reinterpret_cast<const T*>(reinterpret_cast<const char*>(row + x) +
                                        min(r, rows - 1) * step_bytes);
    };
    if (is_run) {  // one branch, so that none lies between the loads
#pragma unroll
      for (int r = 0; r < Rows; ++r) runs[r] = load_run<N, true>(first_of(r), N);
      return;
    }
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      T samples[N];
#pragma unroll
      for (int i = 0; i < N; ++i) samples[i] = i < count ? first_of(r)[i * Step] : T{};
      runs[r] = gather<N>(samples, 1);
    }
  }

  template <typename T>
  __device__ void store(T* row, const Run<T, N>& run) const {
    if (is_run) return store_run<true>(row + x, N, run);
#pragma unroll
    for (int i = 0; i < N; ++i) {
      if (i < count) row[x + i * Step] = run[i];
    }
  }
};

}  // namespace dmem::detail
