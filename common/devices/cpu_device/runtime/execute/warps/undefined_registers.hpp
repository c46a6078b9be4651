// Which bits of a frame's registers are undefined, and how they pass through an instruction.
#pragma once

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// Thrust and CUB use undefined values on purpose, and the user cannot mend their kernels.
inline bool tracks_undefined_values() {
  return running_launch.is_checked && !running_launch.is_trusted;
}

UndefinedBits undefined_bits(const Frame& frame, Operand operand, int lane);

// Any bits that are set move the warp to the watched loop.
void set_undefined(Warp& warp, Frame& frame, Operand operand, int lane, UndefinedBits undefined);

void report_use(const Instruction* instruction, Warp& warp, int lane, ByteFlag source,
                const char* use);

// Runs an instruction that only computes, for these lanes alone and with no checks.
void run_on_trial(const Instruction* instruction, Warp& warp, Lanes lanes);

// Runs an instruction of a warp that has undefined values, and reports what uses one.
const Instruction* run_tracked(const Instruction* instruction, Warp& warp);

}  // namespace cpu_device::detail::ptx
