#include "state/variables.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

auto& first_values = *new std::map<const Allocation*, std::vector<std::byte>>;

std::map<std::uintptr_t, StandIn>& stand_ins() {
  static auto* by_address = new std::map<std::uintptr_t, StandIn>;
  return *by_address;
}

std::array<Allocation*, (std::size_t{1} << 32) / shared_slot_bytes> shared_slots;
std::size_t shared_slots_used = 1;  // so that no variable is near a null pointer

void restore(const Allocation& variable, const std::vector<std::byte>& value) {
  std::memset(pointer_to(variable.base), 0, variable.bytes);
  std::copy(value.begin(), value.end(), static_cast<std::byte*>(pointer_to(variable.base)));
  mark_written(variable, variable.base, variable.bytes);
}

Allocation& take_shared_slot(const char* name, std::size_t bytes) {
  if (shared_slots_used + 1 == shared_slots.size()) {
    refuse_program("the CPU device has no room for more __shared__ variables");
  }
  auto* declaration = new Allocation;
  declaration->base = shared_slots_used * shared_slot_bytes + shared_slot_bytes / 2;
  declaration->bytes = bytes;
  declaration->space = Space::shared;
  declaration->variable = name;
  return *(shared_slots.at(shared_slots_used++) = declaration);
}

}  // namespace

Allocation& place_variable(Space space, const char* name, std::size_t bytes,
                           std::uintptr_t host_address) {
  try {
    Allocation& variable =
        space == Space::managed ? register_memory(host_address, bytes) : allocate(space, bytes);
    variable.space = space;
    variable.variable = name;
    return variable;
  } catch (const Refusal& refusal) {
    refuse_program(fmt::format("there is no room for the variable {}: {}", name, refusal.reason));
  }
}

void set_first_value(Allocation& variable, std::vector<std::byte> value) {
  restore(variable, first_values[&variable] = std::move(value));
}

void reset_variables() {
  for (const auto& [variable, value] : first_values) restore(*variable, value);
}

std::atomic<std::uintptr_t> stand_ins_begin, stand_ins_bytes;

void add_stand_in(StandIn stand_in) {
  const std::uintptr_t address = stand_in.address;
  stand_ins()[address] = std::move(stand_in);
  const StandIn& last = stand_ins().rbegin()->second;
  stand_ins_begin = stand_ins().begin()->first;
  stand_ins_bytes = last.address + last.bytes - stand_ins_begin;
}

Allocation* variable_of_symbol(const void* symbol) {
  const auto found = stand_ins().find(reinterpret_cast<std::uintptr_t>(symbol));
  return found == stand_ins().end() ? nullptr : &found->second.variable();
}

const Allocation* variable_behind(std::uintptr_t address) {
  if (!may_be_stand_in(address)) return nullptr;
  const std::lock_guard lock(runtime_mutex());
  const StandIn& nearest = std::prev(stand_ins().upper_bound(address))->second;
  if (address - nearest.address >= nearest.bytes) return nullptr;
  const Allocation& variable = nearest.variable();
  return variable.is_on_device() ? &variable : nullptr;
}

Allocation& declare_shared(const char* name, std::size_t bytes) {
  return take_shared_slot(name, bytes);
}

Allocation& dynamic_shared_declaration() {
  static Allocation& declaration = take_shared_slot("", 0);
  return declaration;
}

const Allocation* shared_declaration(std::uintptr_t address) {
  const std::size_t slot = address / shared_slot_bytes;
  return slot < shared_slots.size() ? shared_slots[slot] : nullptr;
}

}  // namespace cpu_device::detail
