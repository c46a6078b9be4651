// How many values a function of PTX has to hold at once, in registers of 32 bits.
#pragma once

#include "ptx_functions.hpp"

namespace cpu_device::compiler {

struct RegisterPressure {
  int as_written = 0;  // the most at any instruction
  int reordered = 0;   // the same, if each value is worked out only when it is needed
  // Only what comes from memory or from earlier rounds of a loop, so that no compiler can work it
  // out again when it is needed.
  int unavoidable = 0;
  int across_calls = 0;
};

RegisterPressure measure_pressure(const PtxFunction& function);

}  // namespace cpu_device::compiler
