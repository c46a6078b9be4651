// The GPU that the CPU device stands in for.
#pragma once

#include <driver_types.h>

#include <cstddef>

namespace cpu_device::detail {

const cudaDeviceProp& properties();

// 48 KiB, until cudaFuncSetAttribute raises it; here that holds for every kernel.
std::size_t dynamic_shared_limit();

}  // namespace cpu_device::detail
