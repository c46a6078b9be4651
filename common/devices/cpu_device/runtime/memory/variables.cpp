#include "variables.hpp"

#include <fmt/core.h>

#include <cstring>
#include <unordered_set>
#include <utility>

#include "checks/findings.hpp"
#include "device.hpp"
#include "kernels/faults.hpp"
#include "kernels/threads.hpp"

namespace cpu_device::detail {
namespace {

bool reference_is_being_set = false;

Allocation& make_home(Space space, const char* name, std::size_t bytes) {
  const std::lock_guard lock(runtime_mutex());
  try {
    Allocation& home = allocate(space, bytes);
    home.variable = name;
    home.is_hidden = space != Space::managed;
    return home;
  } catch (const Refusal& refusal) {
    refuse_program(fmt::format("there is no room for the variable {}: {}", name, refusal.reason));
  }
}

Allocation& dynamic_home() {
  static Allocation& home = make_home(Space::shared, "", properties().sharedMemPerBlockOptin);
  return home;
}

void initialize(const Allocation& home) {
  if (home.image == nullptr) return;
  std::memcpy(pointer_to(home.base), home.image, home.bytes);
  mark_written(home, home.base, home.bytes);
}

}  // namespace

void* place_variable(Storage storage, const char* name, const volatile void* image, size_t bytes) {
  constexpr Space spaces[] = {Space::device, Space::constant, Space::managed, Space::shared};
  Allocation& home = make_home(spaces[static_cast<int>(storage)], name, bytes);
  if (storage != Storage::shared) home.image = const_cast<const void*>(image);
  initialize(home);
  reference_is_being_set = running_kernel != nullptr;
  return pointer_to(home.base);
}

void* dynamic_shared_memory() {
  reference_is_being_set = running_kernel != nullptr;
  return pointer_to(dynamic_home().base);
}

void size_dynamic_shared_memory(std::size_t bytes) {
  Allocation& home = dynamic_home();
  std::memset(written_flags(home.base), 0, std::exchange(home.bytes, bytes));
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
    const Allocation* home = slot_owner(target);
    if (home == nullptr || home->variable == nullptr || home->base != target) return false;
    known->insert(address);
  }
  slot = address;
  return true;
}

}  // namespace cpu_device::detail
