// CUDA for the CPU device. Like nvcc, the compiler includes this in every .cu file.
#pragma once

#include "cpu_device/detail/no_float128.hpp"
#define __CUDA_RUNTIME_H__

#include "cpu_device/detail/qualifiers.hpp"
#ifdef __CUDACC__
#include "cpu_device/detail/standard_library.hpp"  // before any header of the C++ library
//
#include "cpu_device/detail/device_functions.hpp"
#endif
#include "cpu_device/detail/overloads.hpp"
#include "cuda_runtime_api.h"

#ifdef __CUDACC__
#include "cpu_device/detail/library_support.hpp"
#include "cpu_device/detail/texture_fetch.hpp"
#endif
