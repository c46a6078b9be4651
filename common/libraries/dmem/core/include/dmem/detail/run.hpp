// Neighbouring samples that move as one access where their address allows it.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace dmem::detail {

// The widest access, of at most 16 bytes, that a whole number of makes up `bytes`.
constexpr std::size_t widest_access(std::size_t bytes) {
  return bytes % 16 == 0 ? 16 : bytes & (~bytes + 1);
}

// N samples. Narrow ones stay packed in words, so a load need not arrive before the next begins.
// Index it only with constants, as in an unrolled loop, or it leaves the registers.
template <typename T, int N>
struct alignas(widest_access(sizeof(T) * N)) Run {
  static constexpr int in_word = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  static_assert(N % in_word == 0);
  using Word = std::conditional_t<in_word == 1, T, unsigned>;

  Word words[N / in_word];

  __device__ T operator[](int i) const {
    if constexpr (in_word == 1) {
      return words[i];
    } else {
      const unsigned selector = in_word == 4 ? 0x4440 + i % 4 : 0x4410 + 0x22 * (i % 2);
      return static_cast<T>(__byte_perm(words[i / in_word], 0, selector));
    }
  }

  // Of a narrow sample's word, only the low bits count.
  __device__ void set(int i, Word sample) {
    if constexpr (in_word == 1) {
      words[i] = sample;
    } else {
      const int bits = 16 / in_word * (i % in_word);  // a selector has 4 for each byte
      const unsigned kept = 0x3210 & ~((in_word == 4 ? 0xFu : 0xFFu) << bits);
      Word& word = words[i / in_word];
      word = __byte_perm(word, sample, kept | (in_word == 4 ? 0x4u : 0x54u) << bits);
    }
  }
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
    if (i < count) run.set(i, first[i]);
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
      if (i < count) first[i] = run[i];
    }
  }
}

// As many samples as fill the widest access.
template <typename T>
constexpr int widest_run = 16 / sizeof(T);

// A widest run in shared memory, where padding leaves it aligned only to its words.
template <typename T, int N>
__device__ void write_words(T* first, const Run<T, N>& run) {
  using Word = typename Run<T, N>::Word;
#pragma unroll
  for (int i = 0; i < N / Run<T, N>::in_word; ++i) reinterpret_cast<Word*>(first)[i] = run.words[i];
}

template <int N, typename T>
__device__ Run<T, N> read_words(const T* first) {
  using Word = typename Run<T, N>::Word;
  Run<T, N> run;
#pragma unroll
  for (int i = 0; i < N / Run<T, N>::in_word; ++i) {
    run.words[i] = reinterpret_cast<const Word*>(first)[i];
  }
  return run;
}

// The run of every `step`th sample from `first` on, such as a column of a tile.
template <int N, typename T>
__device__ Run<T, N> gather(const T* first, int step) {
  Run<T, N> run{};
#pragma unroll
  for (int i = 0, at = 0; i < N; ++i, at += step) run.set(i, first[at]);
  return run;
}

}  // namespace dmem::detail
