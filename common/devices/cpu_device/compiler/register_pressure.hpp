// How many values a function of PTX has to hold at once, in registers of 32 bits.
#pragma once

#include "ptx_functions.hpp"

namespace cpu_device::compiler {

struct RegisterPressure {
  int as_written = 0;  // the most at any instruction
  int reordered = 0;   // the same, if each value is worked out only when it is needed
  // What has to last through a barrier or a loop, and comes from memory or from earlier rounds, so
  // that no compiler can put it off or work it out again.
  int unavoidable = 0;
  int across_calls = 0;
};

RegisterPressure measure_pressure(const PtxFunction& function);

}  // namespace cpu_device::compiler
