#include "arguments.hpp"

#include <cstring>
#include <map>

#include "state/variables.hpp"
#include "wording.hpp"

namespace ocl_checker {

using namespace cpu_device::detail;

DeviceArguments::DeviceArguments(const Request& request) : request_(request) {
  for (std::size_t i = 0; i < request.memory.size(); ++i) {
    const Memory& memory = request.memory[i];
    const std::size_t bytes = memory.content.size();
    // The interpreter reports a write to constant memory, and a read of what is not written.
    Allocation& allocation = allocate(memory.may_write ? Space::device : Space::constant, bytes);
    allocation.variable = names_.emplace_back(describe_memory(request, i)).c_str();
    std::memcpy(pointer_to(allocation.base), memory.content.data(), bytes);
    if (memory.may_read) std::memcpy(written_flags(allocation.base), memory.written.data(), bytes);
    allocations_.push_back(&allocation);
  }
}

DeviceArguments::~DeviceArguments() {
  for (Allocation* allocation : allocations_) {
    allocation->variable = nullptr;
    release(*allocation);
  }
}

// A declaration lasts for ever, so there is one for each place in the list of arguments.
std::uintptr_t DeviceArguments::local_memory_for(std::size_t argument) {
  static std::map<std::size_t, std::pair<Allocation*, std::string>> declarations;
  auto& [declaration, name] = declarations[argument];
  if (declaration == nullptr) declaration = &declare_shared("", 0);
  name = "the local argument " + request_.arguments[argument].name;
  declaration->variable = name.c_str();
  declaration->bytes = request_.arguments[argument].local_bytes;
  return declaration->base;
}

std::vector<std::byte> DeviceArguments::parameters_for(const Kernel& kernel) {
  std::vector<std::byte> parameters(kernel.parameter_bytes);
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Argument& argument = request_.arguments.at(i);
    const auto [offset, bytes] = kernel.parameters[i];
    if (argument.kind == Argument::Kind::value) {
      std::memcpy(&parameters[offset], argument.value.data(),
                  std::min(bytes, argument.value.size()));
      continue;
    }
    std::uintptr_t pointer = i;
    if (argument.kind == Argument::Kind::local_memory) pointer = local_memory_for(i);
    if (argument.kind == Argument::Kind::buffer)
      pointer = allocations_.at(argument.memory)->base + argument.offset;
    std::memcpy(&parameters[offset], &pointer, std::min(bytes, sizeof pointer));
  }
  return parameters;
}

Image DeviceArguments::image(std::size_t argument) const {
  const Argument& given = request_.arguments.at(argument);
  return {given.name, given.image, allocations_.at(given.memory)->base};
}

std::vector<Memory> DeviceArguments::memory_now() const {
  std::vector<Memory> all = request_.memory;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::uintptr_t base = allocations_[i]->base;
    Memory& memory = all[i];
    std::memcpy(memory.content.data(), pointer_to(base), memory.content.size());
    const std::uint8_t* flags = written_flags(base);
    for (unsigned char& flag : memory.written) flag |= *flags++ & 1;
  }
  return all;
}

}  // namespace ocl_checker
