// Instructions that are carried out one lane at a time: PTX's rarer arithmetic, and the `builtin`
// instructions by which the device's headers reach maths functions and textures.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace cpu_device::detail {

using Bits = std::uint64_t;

constexpr int most_operands = 16;

// The first operand is the destination, and the others are the sources. A list such as {%r1, %r2}
// or %r1|%p1 counts as one value for each register in it. A value is the register's bits, with
// zeros above them; a predicate is 0 or 1. Bits above a destination's width are ignored. The
// `carry` of add.cc and its relatives follows the sources in `in`, and the destinations in `out`.
using LaneFunction = std::function<void(const Bits* in, Bits* out)>;

// `opcode` is the whole of it, such as "cvt.rmi.sat.u8.f32" or "builtin.sinf". Empty if unknown.
LaneFunction find_lane_function(std::string_view opcode);

// The same for "builtin.tex..." and "builtin.surf...", which reach memory.
LaneFunction find_texture_function(std::string_view opcode);

// Carries out "builtin.service", for a program that runs kernels of another language on this
// interpreter. It may reach memory too.
inline LaneFunction service_function;

}  // namespace cpu_device::detail
