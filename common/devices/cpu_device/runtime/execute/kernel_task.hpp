// From the arguments of a launch to something that can be run, and the limits on its shape.
#pragma once

#include "execute/launch.hpp"

namespace cpu_device::detail {

// Refuses an address that is not a kernel's.
Kernel& kernel_at(const void* stub);

// Refuses a shape that the card would. `arguments` has the address of each argument.
KernelLaunch prepare_launch(const void* stub, dim3 grid, dim3 block, void** arguments,
                            std::size_t shared_bytes);

}  // namespace cpu_device::detail
