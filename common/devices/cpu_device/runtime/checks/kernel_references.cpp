#include "kernel_references.hpp"

namespace cpu_device::detail {

std::string describe_host_address(std::uintptr_t address) {
  for (const KernelReference& reference : running_references) {
    if (address - reference.address >= reference.bytes) continue;
    return reference.description +
           ", which is a reference to a variable in the host's memory. Remove the &, so that the "
           "kernel gets a copy. A result must be written through a pointer to device memory";
  }
  return "through a host pointer; a kernel can only use memory from cudaMalloc and its relatives";
}

}  // namespace cpu_device::detail
