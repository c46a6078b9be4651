#include "execute/kernel_task.hpp"

#include <fmt/core.h>

#include <cstring>

#include "checks/kernel_references.hpp"
#include "core/findings.hpp"
#include "core/properties.hpp"
#include "execute/resource_limits.hpp"
#include "execute/submit.hpp"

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

void require_resident(const KernelLaunch& launch) {
  const long long blocks = 1LL * launch.grid.x * launch.grid.y * launch.grid.z;
  Kernel frugal = *launch.kernel;  // an estimate is no ground for a refusal
  frugal.registers = frugal.least_registers;
  const int each = resident_blocks(frugal, launch.block.x * launch.block.y * launch.block.z,
                                   launch.shared_bytes);
  const int count = properties().multiProcessorCount;
  if (blocks <= 1LL * each * count) return;
  throw Refusal{cudaErrorCooperativeLaunchTooLarge,
                fmt::format("all {} blocks of a cooperative launch must run at once, and the {} "
                            "multiprocessors hold {} each",
                            blocks, count, each)};
}

// What a kernel's node keeps.
struct PreparedLaunch {
  KernelLaunch launch;
  cudaKernelNodeParams given{};
  std::vector<void*> addresses{};  // into launch.arguments
};

void note_references(const KernelLaunch& launch) {
  running_references.clear();
  for (const auto& [parameter, bytes, description] : launch.kernel->references) {
    std::uintptr_t address = 0;
    std::memcpy(&address, &launch.arguments[launch.kernel->parameters.at(parameter).offset],
                sizeof address);
    running_references.push_back({address, bytes, description});
  }
}

void run_launch(const KernelLaunch& launch, Stream& stream) {
  note_references(launch);
  if (!findings_are_printed()) {
    Counts& counts = counts_of_caller();
    counts.launches.push_back(
        {launch.kernel->name, launch.grid, launch.block, counts.bytes_to_host});
  }
  if (!trial().kernels_muted) submit(stream, run_kernel(launch));
  print_note_on_stack();
}

}  // namespace

Kernel& kernel_at(const void* stub) {
  if (Kernel* const kernel = find_kernel(stub)) return *kernel;
  throw Refusal{stub == nullptr ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidResourceHandle,
                "the function is not a __global__ function"};
}

Node kernel_node(const void* stub, dim3 grid, dim3 block, void** arguments,
                 std::size_t shared_bytes, bool is_cooperative) {
  const Kernel& kernel = kernel_at(stub);
  const auto kept = std::make_shared<PreparedLaunch>();
  KernelLaunch& launch = kept->launch;
  launch = {
      &kernel,       grid, block, shared_bytes, std::vector<std::byte>(kernel.parameter_bytes),
      is_cooperative};
  require_valid_shape(launch);
  require_registers(kernel, static_cast<int>(block.x * block.y * block.z));
  if (is_cooperative) require_resident(launch);
  for (const auto [offset, bytes] : kernel.parameters) {
    require_pointer(arguments, "the list of the arguments' addresses");
    require_pointer(*arguments, "the address of an argument");
    kept->addresses.push_back(std::memcpy(launch.arguments.data() + offset, *arguments++, bytes));
  }
  kept->given = {const_cast<void*>(stub), grid,   block, static_cast<unsigned>(shared_bytes),
                 kept->addresses.data(),  nullptr};
  Node node{cudaGraphNodeTypeKernel,
            [kept](Stream& stream) { run_launch(kept->launch, stream); },
            {kept, &kept->given}};
  node.is_cooperative = is_cooperative;
  return node;
}

BlockLimits block_limits(const Kernel& kernel, int threads, std::size_t shared_bytes) {
  constexpr std::size_t shared_unit = 128;
  const cudaDeviceProp& p = properties();
  const int warps = (threads + warp_size - 1) / warp_size;
  const std::size_t bytes = kernel.static_shared_bytes + shared_bytes + p.reservedSharedMemPerBlock;
  const std::size_t units = (bytes + shared_unit - 1) / shared_unit;
  return {p.maxThreadsPerMultiProcessor / warp_size / warps, p.maxBlocksPerMultiProcessor,
          static_cast<int>(p.sharedMemPerMultiprocessor / shared_unit / units),
          warps_with_registers(kernel.registers) / warps};
}

int resident_blocks(const Kernel& kernel, int threads, std::size_t shared_bytes) {
  if (threads > most_threads || shared_bytes > kernel.dynamic_shared_limit) return 0;
  const BlockLimits limits = block_limits(kernel, threads, shared_bytes);
  return std::min(
      {limits.by_threads, limits.by_blocks, limits.by_shared_memory, limits.by_registers});
}

}  // namespace cpu_device::detail
