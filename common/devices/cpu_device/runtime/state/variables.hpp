// The memory of __device__, __constant__, __managed__ and __shared__ variables.
#pragma once

#include <vector>

#include "state/arena.hpp"

namespace cpu_device::detail {

// Gives a variable its memory, which set_first_value() then fills. `name` must last for ever. A
// managed variable lives in the program's own memory, at `host_address`.
Allocation& place_variable(Space space, const char* name, std::size_t bytes,
                           std::uintptr_t host_address);
void set_first_value(Allocation& variable, std::vector<std::byte> value);

// Back to the values that the program started with.
void reset_variables();

// Host code knows a variable by a stand-in: ordinary memory of the same name and size, which only
// the symbol functions translate.
struct StandIn {
  std::uintptr_t address;
  std::size_t bytes;
  std::function<Allocation&()> variable;  // which gets its memory when it is first asked for
};
void add_stand_in(StandIn stand_in);

// The variable whose stand-in starts at `symbol`, or null.
Allocation* variable_of_symbol(const void* symbol);

// The variable on the device whose stand-in holds `address`, or null.
const Allocation* variable_behind(std::uintptr_t address);

// False for nearly every address of the program, and quick enough to ask for each.
extern std::atomic<std::uintptr_t> stand_ins_begin, stand_ins_bytes;
inline bool may_be_stand_in(std::uintptr_t address) {
  return address - stand_ins_begin.load(std::memory_order_relaxed) <
         stand_ins_bytes.load(std::memory_order_relaxed);
}

// Shared memory is a window of 32-bit addresses. Each variable lies in the middle of a slot, so a
// stray access lands near the variable that it strayed from. Each block has its own bytes for it.
constexpr std::size_t shared_slot_bytes = 512 << 10;

Allocation& declare_shared(const char* name, std::size_t bytes);
Allocation& dynamic_shared_declaration();

// The variable whose slot holds `address`, or null.
const Allocation* shared_declaration(std::uintptr_t address);

}  // namespace cpu_device::detail
