// What clang needs in order to read a file as CUDA with no toolkit: the parts of the C library that
// kernels may call. Nothing is ever built this way.
#pragma once

#include <stdlib.h>

#include "qualifiers.hpp"

// std::min and its like are the host's, as they are to nvcc. So they come before the pragma, and
// clang's own <algorithm>, which offers them to kernels, is kept out.
#define __CLANG_CUDA_WRAPPERS_ALGORITHM
#include <bits/stl_algo.h>

#include <limits>
#include <utility>

#pragma clang force_cuda_host_device begin
#include <math.h>
#pragma clang force_cuda_host_device end

#include "../../driver_types.h"

// NOLINTBEGIN(readability-redundant-declaration): these overload the host's
extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* memcpy(void* to, const void* from, size_t bytes) noexcept;
__device__ void* memset(void* to, int value, size_t bytes) noexcept;
__device__ int abs(int value) noexcept;
[[noreturn]] __device__ void __assert_fail(const char*, const char*, unsigned,
                                           const char*) noexcept;

}
__device__ float abs(float value);
__device__ double abs(double value);
// NOLINTEND(readability-redundant-declaration)
namespace std {
using ::abs;
}
