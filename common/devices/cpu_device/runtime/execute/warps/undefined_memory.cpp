#include "undefined_memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "addressing.hpp"
#include "checks/access_reports.hpp"
#include "checks/indices.hpp"
#include "checks/local_pointers.hpp"
#include "checks/shared_access.hpp"
#include "state/variables.hpp"
#include "undefined_registers.hpp"

namespace cpu_device::detail::ptx {
namespace {

// Null for bytes that have no flags, or whose use is a finding of another kind.
ByteFlag* flags_at(Warp& warp, int lane, Window window, std::uintptr_t address, std::size_t bytes) {
  if (window == Window::shared) return shared_flags(address, bytes);
  if (window == Window::local) {
    if (has_bad_indices()) return nullptr;
    const std::size_t end = warp.frame->local_end();
    return address < end && bytes <= end - address ? warp.local_flags(lane, address) : nullptr;
  }
  const Allocation* const owner = window == Window::global ? slot_owner(address) : nullptr;
  const bool has_flags = owner != nullptr && owner->live && owner->is_on_device() &&
                         owner->holds(address, bytes) && !owner->is_padding(address) &&
                         !owner->consumed.overlap({address, address + bytes});
  return has_flags ? written_flags(address) : nullptr;
}

std::string describe_unwritten_read(const std::string& bytes) {
  return fmt::format("{} read {}, which nothing had written", describe_thread(), bytes);
}

// A loop around atomicCAS changes one byte of a word, and compares the others only with themselves.
bool is_swapped_word(const Instruction* instruction, const Access& access, const ByteFlag* flags) {
  return running_launch.uses.swaps && (instruction->result_uses & ends_loop) != 0 &&
         std::count(flags, flags + access.bytes, is_defined) > 0;
}

UndefinedSource describe_unwritten(const Instruction* instruction, Window window,
                                   const Access& access, const ByteFlag* flags) {
  const ByteFlag* const end = flags + access.bytes;
  const ByteFlag* const first = std::find(flags, end, never_written);
  const std::size_t count =
      std::find_if(first, end, [](ByteFlag flag) { return flag != 0; }) - first;
  const bool is_part =
      count < access.bytes ||
      (instruction->role == Role::loads && instruction->details<MemoryOperation>().is_aggregate);
  const std::uintptr_t address = access.address + (first - flags);
  if (const Allocation* variable = window == Window::shared ? shared_declaration(address) : nullptr;
      variable != nullptr &&
      !is_partly_written(access, *variable, flags - (access.address - variable->base))) {
    return {UndefinedSource::unwritten_shared, false,
            fmt::format("{} read {}", describe_thread(), target_of(access, *variable))};
  }
  std::string bytes = "an element of a local array or struct";
  if (window != Window::local) {
    const Allocation& owner =
        *(window == Window::shared ? shared_declaration(address) : slot_owner(address));
    bytes = describe_target(address, count, owner);
    if (owner.is_padding(address)) bytes += ", in the row's padding";
  }
  return {UndefinedSource::unwritten_bytes, is_part, describe_unwritten_read(bytes)};
}

}  // namespace

void load_undefined(const Instruction* instruction, Warp& warp, int lane, Window window,
                    const Access& access) {
  if (!tracks_undefined_values()) return;
  const ByteFlag* const flags = flags_at(warp, lane, window, access.address, access.bytes);
  if (flags == nullptr || access.may_be_unwritten || is_swapped_word(instruction, access, flags))
    return;
  const auto source_of = [&](ByteFlag flag) {
    return flag != never_written ? flag : source_at_running_line([&] {
      return describe_unwritten(instruction, window, access, flags);
    });
  };
  if (instruction->role == Role::acts) {  // such as printf, with its arguments in local memory
    if (window == Window::local && flags[0] != is_defined)
      report_use(instruction, warp, lane, source_of(flags[0]), "passed on a value");
    return;
  }
  if (instruction->destinations == 0) return;
  const std::size_t element_bytes = access.bytes / instruction->destinations;
  for (int element = 0; element < instruction->destinations; ++element) {
    UndefinedBits undefined{};
    for (std::size_t i = 0; i < element_bytes; ++i) {
      const ByteFlag flag = flags[element * element_bytes + i];
      const std::uintptr_t address = access.address + element * element_bytes + i;
      if (flag == is_defined ||
          (window == Window::global && slot_owner(address)->is_written_padding(address)))
        continue;
      undefined = {undefined.bits | U64{0xFF} << 8 * i, source_of(flag)};
    }
    set_undefined(warp, *warp.frame, instruction->operands[element], lane, undefined);
  }
}

void fetch_undefined(const Instruction* instruction, Warp& warp, int lane) {
  const UnwrittenTexel texel = std::exchange(unwritten_texel, {});
  if (!tracks_undefined_values()) return;
  const ByteFlag source = source_at_running_line([&] {
    return UndefinedSource{
        UndefinedSource::unwritten_bytes, true,
        describe_unwritten_read(describe_target(texel.address, 1, *slot_owner(texel.address)))};
  });
  for (int i = 0; i < instruction->destinations; ++i)
    set_undefined(warp, *warp.frame, instruction->operands[i], lane, {texel.bits.at(i), source});
}

// What reaches global memory is a result. The exceptions are a part of a struct that is copied, and
// the upper bytes of a word that runs past the last pixel. Those count as never written.
void store_undefined(const Instruction* instruction, Warp& warp, int lane, int element,
                     UndefinedBits undefined) {
  const auto& operation = instruction->details<MemoryOperation>();
  const std::size_t bytes = operation.kind.bytes / (instruction->sources - 1);
  if (undefined.bits == 0) return;
  U64 address = values<U64>(instruction, warp, 0)[lane] + instruction->immediate + element * bytes;
  const Window window = operation.window.value_or(window_of(address));
  if (!operation.window) address -= base_of(window);
  if (window == Window::shared) address = U32(address);
  if (window == Window::local) address -= tag_of(address);
  const bool is_result = window == Window::global;
  if (const Allocation* owner = is_result ? owner_of(address) : nullptr;
      owner != nullptr && owner->is_padding(address)) {
    return;
  }
  const bool is_excused =
      may_be_copied(undefined.source) && (operation.is_aggregate || (undefined.bits & 0xFF) == 0);
  if (is_result && !is_excused)
    return report_use(instruction, warp, lane, undefined.source, "stored a result");
  ByteFlag* const flags = flags_at(warp, lane, window, address, bytes);
  for (std::size_t i = 0; flags != nullptr && i < bytes; ++i) {
    if ((undefined.bits >> 8 * i & 0xFF) != 0)
      flags[i] = is_result ? never_written : undefined.source;
  }
  if (window == Window::shared) note_undefined_in_shared(address);
}

}  // namespace cpu_device::detail::ptx
