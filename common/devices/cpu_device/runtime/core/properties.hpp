// The GPU that the CPU device stands in for.
#pragma once

#include <driver_types.h>

#include <cstddef>

namespace cpu_device::detail {

constexpr std::size_t device_memory_bytes = std::size_t{16} << 30;
constexpr int warp_size = 32;
constexpr int most_threads = 1024;  // in a block

const cudaDeviceProp& properties();

// These refuse what does not exist.
int device_attribute(cudaDeviceAttr attribute);
void require_device(int device);

// As cudaDeviceSetLimit left it.
std::size_t& device_limit(cudaLimit limit);

}  // namespace cpu_device::detail
