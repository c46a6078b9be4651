#include "state/variables.hpp"

#include <fmt/core.h>

#include <cstring>
#include <unordered_set>
#include <utility>

#include "core/findings.hpp"
#include "core/properties.hpp"
#include "kernels/faults.hpp"
#include "kernels/threads.hpp"

namespace cpu_device::detail {
namespace {

bool reference_is_being_set = false;

Allocation& allocate_variable(Space space, const char* name, std::size_t bytes) {
  const std::lock_guard lock(runtime_mutex());
  try {
    Allocation& backing = allocate(space, bytes);
    backing.variable = name;
    backing.is_symbol_only = space != Space::managed;
    return backing;
  } catch (const Refusal& refusal) {
    refuse_program(fmt::format("there is no room for the variable {}: {}", name, refusal.reason));
  }
}

Allocation& dynamic_shared_allocation() {
  static Allocation& backing =
      allocate_variable(Space::shared, "", properties().sharedMemPerBlockOptin);
  return backing;
}

void initialize(const Allocation& backing) {
  if (backing.image == nullptr) return;
  std::memcpy(pointer_to(backing.base), backing.image, backing.bytes);
  mark_written(backing, backing.base, backing.bytes);
}

}  // namespace

void* place_variable(Storage storage, const char* name, const volatile void* image, size_t bytes) {
  constexpr Space spaces[] = {Space::device, Space::constant, Space::managed, Space::shared};
  Allocation& backing = allocate_variable(spaces[static_cast<int>(storage)], name, bytes);
  if (storage != Storage::shared) backing.image = const_cast<const void*>(image);
  initialize(backing);
  reference_is_being_set = running_kernel != nullptr;
  return pointer_to(backing.base);
}

void* dynamic_shared_memory() {
  reference_is_being_set = running_kernel != nullptr;
  return pointer_to(dynamic_shared_allocation().base);
}

void size_dynamic_shared_memory(std::size_t bytes) {
  Allocation& backing = dynamic_shared_allocation();
  std::memset(written_flags(backing.base), 0, std::exchange(backing.bytes, bytes));
}

void reset_variables() { for_each_live_allocation(initialize); }

bool is_variable_reference(std::uintptr_t address, bool is_write) {
  static auto* known = new std::unordered_set<std::uintptr_t>;
  if (address < 4096) return false;
  if (is_write) return std::exchange(reference_is_being_set, false);
  std::uintptr_t& slot = recent_reference(address);
  if (slot != address && known->count(address) == 0) {
    if (address % sizeof(void*) != 0 || is_reserved(address) || !is_mapped(address)) return false;
    const std::uintptr_t target = *static_cast<const std::uintptr_t*>(pointer_to(address));
    const Allocation* backing = slot_owner(target);
    if (backing == nullptr || backing->variable == nullptr || backing->base != target) return false;
    known->insert(address);
  }
  slot = address;
  return true;
}

}  // namespace cpu_device::detail
