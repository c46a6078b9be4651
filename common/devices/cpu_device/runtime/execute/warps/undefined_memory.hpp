// How undefined values pass between registers and memory, whose bytes each have a flag.
#pragma once

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// Comes before one lane's read, which may be of bytes that are not all defined.
void load_undefined(const Instruction* instruction, Warp& warp, int lane, Window window,
                    const Access& access);

// Comes after one lane's texture or surface function has filled `unwritten_texel`, and clears that.
void fetch_undefined(const Instruction* instruction, Warp& warp, int lane);

// Comes after one lane's store, for each element that it has stored.
void store_undefined(const Instruction* instruction, Warp& warp, int lane, int element,
                     UndefinedBits undefined);

}  // namespace cpu_device::detail::ptx
