// The parameters of the running kernel that are references. One that is bound to a variable of the
// host's gives the kernel a host address, although the program shows no pointer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cpu_device::detail {

struct KernelReference {
  std::uintptr_t address;
  std::size_t bytes;
  std::string description;  // "the parameter 'src' of the kernel resize (line 15)"
};
inline auto& running_references = *new std::vector<KernelReference>;

// What the running lane has accessed, and the cure, for an address in the host's memory.
std::string describe_host_address(std::uintptr_t address);

}  // namespace cpu_device::detail
