// %tid, %laneid and the other registers that say where and when a thread runs.
#include <fmt/core.h>

#include "operations.hpp"

namespace cpu_device::detail::ptx {
namespace {

// The clock only has to advance, so that a kernel which waits on it comes to an end.
constexpr std::uint64_t cycles_between_readings = 1000;

using OfWarp = U64 (*)(Warp&);
using OfLane = U32 (*)(U32 bit);

const KernelLaunch& launch_of(const Warp& warp) { return *warp.block->launch; }
U64 read_clock(Warp& warp) { return warp.cycles += cycles_between_readings; }

const std::map<std::string_view, OfWarp>& warp_registers() {
  static const auto* registers = new std::map<std::string_view, OfWarp>{
      {"%ntid.x", [](Warp& w) -> U64 { return launch_of(w).block.x; }},
      {"%ntid.y", [](Warp& w) -> U64 { return launch_of(w).block.y; }},
      {"%ntid.z", [](Warp& w) -> U64 { return launch_of(w).block.z; }},
      {"%nctaid.x", [](Warp& w) -> U64 { return launch_of(w).grid.x; }},
      {"%nctaid.y", [](Warp& w) -> U64 { return launch_of(w).grid.y; }},
      {"%nctaid.z", [](Warp& w) -> U64 { return launch_of(w).grid.z; }},
      {"%ctaid.x", [](Warp& w) -> U64 { return w.block->index.x; }},
      {"%ctaid.y", [](Warp& w) -> U64 { return w.block->index.y; }},
      {"%ctaid.z", [](Warp& w) -> U64 { return w.block->index.z; }},
      {"%warpid", [](Warp& w) -> U64 { return w.first_thread / warp_size; }},
      {"%nwarpid",
       [](Warp&) -> U64 { return properties().maxThreadsPerMultiProcessor / warp_size; }},
      {"%smid",
       [](Warp& w) -> U64 { return w.block->state.number % properties().multiProcessorCount; }},
      {"%nsmid", [](Warp&) -> U64 { return properties().multiProcessorCount; }},
      {"%dynamic_smem_size", [](Warp& w) -> U64 { return launch_of(w).shared_bytes; }},
      {"%total_smem_size",
       [](Warp& w) -> U64 {
         return launch_of(w).shared_bytes + launch_of(w).kernel->static_shared_bytes;
       }},
      {"%envreg2", [](Warp& w) -> U64 { return launch_of(w).is_cooperative ? 1 : 0; }},
      {"%clock", read_clock},
      {"%clock64", read_clock},
      {"%globaltimer", read_clock},
  };
  return *registers;
}

const std::map<std::string_view, OfLane>& lane_registers() {
  static const auto* registers = new std::map<std::string_view, OfLane>{
      {"%laneid", [](U32 bit) -> U32 { return first_lane(bit); }},
      {"%lanemask_eq", [](U32 bit) { return bit; }},
      {"%lanemask_lt", [](U32 bit) { return bit - 1; }},
      {"%lanemask_le", [](U32 bit) { return 2 * bit - 1; }},
      {"%lanemask_ge", [](U32 bit) { return ~(bit - 1); }},
      {"%lanemask_gt", [](U32 bit) { return ~(2 * bit - 1); }},
  };
  return *registers;
}

template <typename T>
const Instruction* read_of_warp(const Instruction* instruction, Warp& warp) {
  const auto value = static_cast<T>(instruction->details<OfWarp>()(warp));
  return set_lanes<T>(instruction, warp, [=](int) { return value; });
}

const Instruction* read_thread_index(const Instruction* instruction, Warp& warp) {
  const U32* index = warp.thread_index[instruction->immediate].of;
  return set_lanes<U32>(instruction, warp, [=](int lane) { return index[lane]; });
}

const Instruction* read_table(const Instruction* instruction, Warp& warp) {
  const U32* table = instruction->details<PerLane<U32>>().of;
  return set_lanes<U32>(instruction, warp, [=](int lane) { return table[lane]; });
}

}  // namespace

Operand read_special_register(Builder& builder, std::string_view name) {
  const bool is_wide = name == "%clock64" || name == "%globaltimer";
  const Operand value = builder.temporary(is_wide ? 8 : 4);
  if (name == "%tid.x" || name == "%tid.y" || name == "%tid.z") {
    builder.emit(fastest<read_thread_index>(), {value}, {}).immediate = name.back() - 'x';
  } else if (const auto found = warp_registers().find(name); found != warp_registers().end()) {
    builder.emit(is_wide ? read_of_warp<U64> : fastest<read_of_warp<U32>>(), {value}, {}).detail =
        &found->second;
  } else if (lane_registers().count(name) > 0) {
    PerLane<U32>* table = builder.keep(lane_bits);
    for (U32& entry : table->of) entry = lane_registers().at(name)(entry);
    builder.emit(read_table, {value}, {}).detail = table;
  } else {
    throw Unsupported{fmt::format("the PTX register {}", name)};
  }
  return value;
}

}  // namespace cpu_device::detail::ptx
