// Printing for the cuFFT programs.
#pragma once

#include <cufftXt.h>

#include "show.hpp"

#define SHOW_FFT(call) std::printf("%s -> %d\n", #call, static_cast<int>(call))

// The call fills the handle `plan`.
#define SHOW_PLAN(call)                              \
  do {                                               \
    cufftHandle plan = 0;                            \
    const cufftResult result = call;                 \
    std::printf("%s -> %d\n", #call, int{result});   \
    if (result == CUFFT_SUCCESS) cufftDestroy(plan); \
  } while (false)

// The call is given a fresh handle, `plan`, and somewhere to store a size, `bytes`.
#define SHOW_FRESH(call)      \
  do {                        \
    cufftHandle plan = 0;     \
    std::size_t bytes = 0;    \
    cufftCreate(&plan);       \
    SHOW_FFT(call);           \
    cufftDestroy(plan);       \
    static_cast<void>(bytes); \
  } while (false)

// A list of sizes, for a parameter that is a pointer to non-const.
template <typename Int = int, typename... Sizes>
std::vector<Int> sizes(Sizes... each) {
  return {static_cast<Int>(each)...};
}
#define N(...) sizes(__VA_ARGS__).data()
#define N64(...) sizes<long long>(__VA_ARGS__).data()
