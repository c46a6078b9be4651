// Handlers that apply one function to the values of each lane.
#pragma once

#include <type_traits>

#include "lowering.hpp"

namespace cpu_device::detail::ptx {

using U32 = std::uint32_t;
using S32 = std::int32_t;
using U64 = std::uint64_t;
using S64 = std::int64_t;

template <typename T>
using Word = std::conditional_t<sizeof(T) == 8, U64, U32>;

template <auto Apply, typename Result, typename... Sources, std::size_t... Index>
const Instruction* apply_to_lanes(const Instruction* instruction, Warp& warp,
                                  Result (* /*apply*/)(Sources...),
                                  std::index_sequence<Index...> /*indices*/) {
  const std::array<const void*, sizeof...(Index)> sources{
      values<void>(instruction, warp, Index + 1)...};
  return set_lanes<Word<Result>>(instruction, warp, [&](int lane) {
    return __builtin_bit_cast(Word<Result>,
                              Apply(static_cast<const Sources*>(sources[Index])[lane]...));
  });
}

template <typename Result, typename... Sources>
constexpr auto indices_of(Result (* /*apply*/)(Sources...)) {
  return std::index_sequence_for<Sources...>{};
}

template <auto Apply>
const Instruction* run_on_lanes(const Instruction* instruction, Warp& warp) {
  return apply_to_lanes<Apply>(instruction, warp, Apply, indices_of(Apply));
}

// The types of `Apply` are those of the instruction's operands.
template <auto Apply>
Handler lanewise() {
  return fastest<run_on_lanes<Apply>>();
}

template <typename T>
T sum(T a, T b) {
  return a + b;
}
template <typename T>
T bit_and(T a, T b) {
  return a & b;
}
template <typename T>
T bit_xor(T a, T b) {
  return a ^ b;
}
template <typename T>
T bit_or(T a, T b) {
  return a | b;
}

// A GPU's shifts do not take their amount modulo the width.
template <typename T>
T shifted_left(T a, U32 amount) {
  return amount < 8 * sizeof(T) ? a << (amount & (8 * sizeof(T) - 1)) : 0;
}
template <typename T>
T shifted_right(T a, U32 amount) {
  constexpr U32 most = 8 * sizeof(T) - 1;
  return std::is_signed_v<T> || amount <= most ? a >> std::min(amount, most) : 0;
}

// Every operation on floats that gives a NaN gives this one.
inline float canonical(float value) {
  return value == value
             ? value
             : __builtin_bit_cast(float, 0x7FFF'FFFF);  // NOLINT(misc-redundant-expression)
}
inline double canonical(double value) { return value; }

}  // namespace cpu_device::detail::ptx
