// cp.async. A copy reads at once, and writes as late as it may, so that a missing wait shows.
#include <algorithm>
#include <cstring>

#include "addressing.hpp"

namespace cpu_device::detail::ptx {
namespace {

// The operands are the two addresses, and how many bytes to read. The rest are zeros.
const Instruction* start_copy(const Instruction* instruction, Warp& warp) {
  const auto bytes = static_cast<unsigned>(instruction->immediate);
  for_each_lane(warp.active, [&](int lane) {
    AsyncCopy copy{
        instruction, lane, warp.copy_groups.of[lane], values<U32>(instruction, warp, 0)[lane],
        bytes,       {}};
    const U64 source = values<U64>(instruction, warp, 1)[lane];
    const unsigned read = std::min(bytes, values<U32>(instruction, warp, 2)[lane]);
    const unsigned step = read == bytes ? bytes : 1;
    for (unsigned at = 0; at < read; at += step) {
      std::memcpy(&copy.value.at(at), examine_generic(instruction, warp, lane, {step}, source + at),
                  step);
    }
    warp.copies.push_back(copy);
  });
  return instruction + 1;
}

const Instruction* commit_copies(const Instruction* instruction, Warp& warp) {
  for_each_lane(warp.active, [&](int lane) { ++warp.copy_groups.of[lane]; });
  return instruction + 1;
}

// The operand is how many of the latest groups may still be under way.
const Instruction* wait_for_copies(const Instruction* instruction, Warp& warp) {
  std::vector<AsyncCopy> left;
  for (const AsyncCopy& copy : warp.copies) {
    if (!has_lane(warp.active, copy.lane) ||
        copy.group + U64{values<U32>(instruction, warp, 0)[copy.lane]} >=
            warp.copy_groups.of[copy.lane]) {
      left.push_back(copy);
      continue;
    }
    std::memcpy(examine_lane(copy.instruction, warp, copy.lane, Window::shared, {copy.bytes, true},
                             copy.target, copy.value.data()),
                copy.value.data(), copy.bytes);
  }
  warp.copies = std::move(left);
  return instruction + 1;
}

}  // namespace

bool lower_async_copy(Builder& builder, const Opcode& opcode) {
  if (opcode.base != "cp" || !opcode.has("async") || opcode.has("bulk")) return false;
  if (opcode.has("mbarrier")) {  // The copies land now, so they need not hold the barrier back.
    builder.emit(commit_copies, {}, {});
    builder.emit(wait_for_copies, {}, {builder.constant(0, 4)});
    if (opcode.has("noinc")) emit_arrival(builder, opcode);
    return true;
  }
  if (opcode.has("shared")) {
    const U64 bytes = builder.term(2).number.bits;
    if (bytes != 4 && bytes != 8 && bytes != 16) return false;
    const std::size_t size_to_read = builder.statement().arguments.size() > 3 ? 3 : 2;
    if (builder.is_predicate(builder.term(size_to_read))) return false;
    builder
        .emit(start_copy, {},
              {builder.source(0, "u32"), builder.source(1, "u64"),
               builder.source(size_to_read, "u32")})
        .immediate = static_cast<std::int64_t>(bytes);
    return true;
  }
  if (!opcode.has_only({"async", "commit_group", "wait_group", "wait_all"})) return false;
  if (!opcode.has("wait_group")) builder.emit(commit_copies, {}, {});
  if (opcode.has("commit_group")) return true;
  builder.emit(wait_for_copies, {},
               {opcode.has("wait_group") ? builder.source(0, "u32") : builder.constant(0, 4)});
  return true;
}

}  // namespace cpu_device::detail::ptx
