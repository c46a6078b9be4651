// The functions of finished PTX, as instructions that read and write registers.
#pragma once

#include "words.hpp"

namespace cpu_device::compiler {

struct PtxInstruction {
  std::string opcode;
  std::string operands;
  std::vector<int> writes;  // numbers of registers
  std::vector<int> reads;
  int target = -1;  // of a branch: the number of an instruction
  bool is_guarded = false;
  std::size_t line = 0;  // of the PTX
  std::string position;  // the line and the column in the source

  bool is(std::string_view base) const {
    return std::string_view(opcode).substr(0, opcode.find('.')) == base;
  }
  bool has(std::string_view part) const { return sys::contains(opcode, part); }
};

struct PtxFunction {
  std::string name;  // only of a kernel
  bool is_kernel = false;
  int bound_threads = 0;  // by __launch_bounds__, or 0
  int bound_blocks = 1;
  int local_bytes = 0;
  std::size_t opening_line = 0;  // of the PTX, with the brace
  Words registers;               // their names, by number
  std::vector<PtxInstruction> code;
};

// The check.* instructions are left out, except those that pass a pointer on.
std::vector<PtxFunction> read_ptx_functions(const Words& lines);

}  // namespace cpu_device::compiler
