// A decoded function: instructions that each work on all the lanes of a warp.
#pragma once

#include "checks/access.hpp"
#include "syntax.hpp"

namespace cpu_device::detail::ptx {

struct Instruction;
struct Warp;

// Returns the instruction that the active lanes run next, or `reschedule`.
using Handler = const Instruction* (*)(const Instruction*, Warp&);

// 32 values of 4 or 8 bytes. The bits above a narrower type mean nothing, and a predicate is 0 or
// all ones. An operand is their offset in the frame's registers, among which the constants lie too.
using Operand = std::uint32_t;

// What an instruction does with its operands.
enum class Role : std::uint8_t {
  computes,  // its destinations depend on its sources alone, and it has no other effect
  loads,     // the first source of these three is an address; the detail is a MemoryOperation
  stores,
  updates,
  meets,  // a shuffle, a vote or another call in which lanes exchange values
  branches,
  checks,  // the compiler has inserted it
  acts,    // anything else
};

// A set of the ways in which a value is used, after any arithmetic.
using ValueUses = std::uint8_t;
constexpr ValueUses decides_branch = 1;
constexpr ValueUses forms_address = 2;
constexpr ValueUses is_stored = 4;
constexpr ValueUses ends_loop = 8;  // by the branch that it decides

struct Instruction {
  Handler run = nullptr;
  const Operand* operands = nullptr;  // destinations first
  const Instruction* target = nullptr;
  std::int64_t immediate = 0;       // an address's offset, or what else the handler needs
  const void* detail = nullptr;     // and whatever does not fit there
  SourceLine* line = nullptr;       // null for a jump
  const char* opcode = nullptr;     // where it starts in the PTX text; null for a branch or a jump
  std::uint16_t wide_operands = 0;  // a bit for each that has 8 bytes
  Role role = Role::acts;
  ValueUses result_uses = 0;
  bool is_real = false;        // it does arithmetic on floating-point numbers
  bool branches_when = false;  // the value of the predicate for which it goes to its target
  std::uint8_t destinations = 0;
  std::uint8_t sources = 0;
  // No other lanes have a value in the destination, so all 32 may be overwritten.
  bool is_temporary = false;

  bool is_wide(int operand) const { return (wide_operands >> operand & 1) != 0; }
  template <typename Detail>
  const Detail& details() const {
    return *static_cast<const Detail*>(detail);
  }
};

// The first register of every frame holds the address of the frame's local memory.
constexpr Operand local_base_operand = 0;

struct Constant {
  Operand place;
  std::uint64_t bits;  // a narrow one's, twice
  bool is_wide;
};

struct Function {
  Signature signature;
  std::vector<Instruction> code;
  std::vector<Operand> operands;
  std::vector<Constant> constants;
  std::size_t register_bytes = 0;
  std::vector<std::shared_ptr<void>> details;
  std::vector<Symbol*> callees;
  bool is_in_thrust_or_cub = false;  // its first line is
  Synchronization uses;
  bool needs_one_host_thread = false;  // it prints, allocates, or calls through a pointer
};

// Ends the program with a message if the function has something that the device lacks.
const Function& decoded(Symbol& symbol);

}  // namespace cpu_device::detail::ptx
