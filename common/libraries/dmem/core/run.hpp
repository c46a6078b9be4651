// Neighbouring samples that move as one access where their address allows it.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

namespace dmem::detail {

// The widest access, of at most 16 bytes, that a whole number of makes up `bytes`.
constexpr std::size_t widest_access(std::size_t bytes) {
  return bytes % 16 == 0 ? 16 : bytes & (~bytes + 1);
}

// Index it only with constants, as in an unrolled loop, or it leaves the registers.
template <typename T, int N>
struct alignas(widest_access(sizeof(T) * N)) Run {
  T at[N];
};

template <int N, typename T>
__device__ bool is_whole_run(const T* first, int count) {
  return count >= N && reinterpret_cast<std::uintptr_t>(first) % alignof(Run<T, N>) == 0;
}

// These two touch only the first `count` samples, so a row's padding is left alone, and a row
// that starts at any address is merely slower. With `Whole`, the caller vouches for is_whole_run.
template <int N, bool Whole = false, typename T>
__device__ Run<T, N> load_run(const T* first, int count) {
  if (Whole || is_whole_run<N>(first, count)) return *reinterpret_cast<const Run<T, N>*>(first);
  Run<T, N> run{};
#pragma unroll
  for (int i = 0; i < N; ++i) {
    if (i < count) run.at[i] = first[i];
  }
  return run;
}

template <bool Whole = false, int N, typename T>
__device__ void store_run(T* first, int count, const Run<T, N>& run) {
  if (Whole || is_whole_run<N>(first, count)) {
    *reinterpret_cast<Run<T, N>*>(first) = run;
  } else {
#pragma unroll
    for (int i = 0; i < N; ++i) {
      if (i < count) first[i] = run.at[i];
    }
  }
}

}  // namespace dmem::detail
