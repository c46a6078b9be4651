#include "execute/kernel_task.hpp"

#include <fmt/core.h>

#include <cstring>

#include "core/properties.hpp"

namespace cpu_device::detail {
namespace {

void require_within(dim3 size, const int (&limits)[3], const char* what, const char* unit) {
  const unsigned sizes[] = {size.x, size.y, size.z};
  for (int axis = 0; axis < 3; ++axis) {
    if (sizes[axis] >= 1 && sizes[axis] <= static_cast<unsigned>(limits[axis])) continue;
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("the {} has {} {} along {}, and may have 1 to {}", what, sizes[axis],
                              unit, "xyz"[axis], limits[axis])};
  }
}

void require_valid_shape(const KernelLaunch& launch) {
  const Kernel& kernel = *launch.kernel;
  const dim3 block = launch.block;
  require_within(launch.grid, properties().maxGridSize, "grid", "blocks");
  require_within(block, properties().maxThreadsDim, "block", "threads");
  const int threads = block.x * block.y * block.z;
  if (threads > most_threads) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("a block of {}x{}x{} is {} threads, and the most is {}", block.x,
                              block.y, block.z, threads, most_threads)};
  }
  if (kernel.bound_threads != 0 && threads > kernel.bound_threads) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("a block has {} threads, and the __launch_bounds__ of {} allow {}",
                              threads, kernel.name, kernel.bound_threads)};
  }
  if (launch.shared_bytes <= kernel.dynamic_shared_limit) return;
  std::string reason = fmt::format("it asks for {} bytes of shared memory, and the most is {}",
                                   launch.shared_bytes, kernel.dynamic_shared_limit);
  if (kernel.static_shared_bytes != 0) {
    reason += fmt::format(", because the __shared__ variables of {} take another {}", kernel.name,
                          kernel.static_shared_bytes);
  }
  throw Refusal{cudaErrorInvalidValue, reason};
}

}  // namespace

Kernel& kernel_at(const void* stub) {
  if (Kernel* const kernel = find_kernel(stub)) return *kernel;
  throw Refusal{stub == nullptr ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidResourceHandle,
                "the function is not a __global__ function"};
}

KernelLaunch prepare_launch(const void* stub, dim3 grid, dim3 block, void** arguments,
                            std::size_t shared_bytes) {
  const Kernel& kernel = kernel_at(stub);
  KernelLaunch launch{&kernel, grid, block, shared_bytes,
                      std::vector<std::byte>(kernel.parameter_bytes)};
  require_valid_shape(launch);
  for (const auto [offset, bytes] : kernel.parameters) {
    require_pointer(arguments, "the list of the arguments' addresses");
    require_pointer(*arguments, "the address of an argument");
    std::memcpy(launch.arguments.data() + offset, *arguments++, bytes);
  }
  return launch;
}

}  // namespace cpu_device::detail
