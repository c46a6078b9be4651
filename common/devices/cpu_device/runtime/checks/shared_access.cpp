#include "shared_access.hpp"

#include <algorithm>

#include "access_reports.hpp"
#include "indices.hpp"
#include "plain_access.hpp"
#include "races.hpp"
#include "state/variables.hpp"
#include "thread_work.hpp"
#include "traffic.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_deferred_reads = 2048;

struct UnwrittenRead {
  std::string place;
  std::string detail;
};
auto& unwritten_shared_reads = *new std::vector<UnwrittenRead>;

void wipe(SharedVariable& variable) {
  std::fill(variable.data.begin(), variable.data.end(), std::byte{poison_byte});
  std::fill(variable.written.begin(), variable.written.end(), 0);
  variable.is_all_written = variable.holds_undefined = false;
}

// Null if the address is in no variable's slot.
SharedVariable* variable_around(std::uintptr_t address) {
  const std::size_t slot = address / shared_slot_bytes;
  auto& variables = running.block->shared;
  if (slot < variables.size() && variables[slot]) return variables[slot].get();
  const Allocation* declaration = shared_declaration(address);
  if (declaration == nullptr) return nullptr;
  variables.resize(std::max(variables.size(), slot + 1));
  SharedVariable& variable = *(variables[slot] = std::make_unique<SharedVariable>());
  variable.declaration = declaration;
  variable.data.resize(declaration->bytes);
  variable.written.resize(running_launch.is_checked ? declaration->bytes : 0);
  variable.marks.base = declaration->base;
  variable.marks.bytes = declaration->bytes;
  wipe(variable);
  return &variable;
}

// Marks of earlier blocks are older than this block's start, and mean nothing in its own memory.
void forget_earlier_blocks(SharedVariable& variable) {
  for (Mark* marks : {variable.marks.reads.get(), variable.marks.writes.get()}) {
    if (marks != nullptr) std::fill_n(marks, variable.marks.size(), 0);
  }
}

void drop_reads_before_barrier(SharedVariable& variable) {
  auto& reads = variable.deferred_reads;
  if (!reads.empty() && time_of(reads[0].mark) < running.block->order.last_barrier) reads.clear();
}

void mark_deferred_reads(SharedVariable& variable) {
  drop_reads_before_barrier(variable);
  Marks& marks = variable.marks;
  for (const SharedVariable::DeferredRead& read : variable.deferred_reads) {
    marks.prepare(0, read.bytes, false);
    for_each_lane(read.lanes, [&](int lane) {
      const std::size_t first = read.offsets[lane] >> marks.shift;
      for (std::size_t i = first; i < first + (read.bytes >> marks.shift); ++i)
        add_read(marks, i, with_lane(read.mark, lane), *running.block);
    });
  }
  variable.deferred_reads.clear();
}

void prepare_for_write(SharedVariable& variable) {
  mark_deferred_reads(variable);
  variable.last_write = launch_order.now;
}

// With no write since the last barrier, a read can only race with a write that is still to come.
CPU_DEVICE_VECTORIZED bool defer_read(SharedVariable& variable, const WarpAccess& access) {
  if (variable.last_write >= running.block->order.last_barrier) return false;
  if (!variable.is_all_written && variable.last_scan <= variable.last_write) {
    variable.is_all_written =
        !variable.holds_undefined &&
        std::memchr(variable.written.data(), 0, variable.written.size()) == nullptr;
    variable.last_scan = launch_order.now;
  }
  const std::uintptr_t base = variable.marks.base;
  bool is_written = true;
  for_each_lane(variable.is_all_written ? 0 : access.lanes, [&](int lane) {
    is_written &=
        are_all_written(&variable.written[access.addresses[lane] - base], access.kind.bytes);
  });
  if (!is_written) return false;
  drop_reads_before_barrier(variable);
  if (variable.deferred_reads.size() == most_deferred_reads) mark_deferred_reads(variable);
  SharedVariable::DeferredRead& read = variable.deferred_reads.emplace_back();
  for (int lane = 0; lane < warp_size; ++lane) read.offsets[lane] = access.addresses[lane] - base;
  read.mark = mark_of_lane_0(access);
  read.lanes = access.lanes;
  read.bytes = access.kind.bytes;
  return true;
}

Lanes accept_plain_shared(SharedVariable& variable, const WarpAccess& access) {
  const auto flags_of = [&](std::uintptr_t address) {
    return &variable.written[address - variable.marks.base];
  };
  const auto marks_for = [&](std::uintptr_t address, std::size_t bytes) {
    return access.kind.is_write || are_all_written(flags_of(address), bytes) ? &variable.marks
                                                                             : nullptr;
  };
  return accept_plain(access, marks_for, flags_of);
}

// Fills access.data, and returns whether every lane is aligned and inside the variable.
CPU_DEVICE_VECTORIZED bool locate_in(SharedVariable& variable, WarpAccess& access) {
  const std::uintptr_t base = variable.marks.base;
  const std::uintptr_t room = variable.data.size() - access.kind.bytes;
  const auto data = reinterpret_cast<std::uintptr_t>(variable.data.data());
  std::uintptr_t offsets = 0;
  std::uintptr_t margins = 0;
  for (int lane = 0; lane < warp_size; ++lane) {
    const std::uintptr_t offset = access.addresses[lane] - base;
    offsets |= offset;
    margins |= room - offset;
    access.data[lane] = static_cast<std::byte*>(pointer_to(data + offset));
  }
  return static_cast<std::intptr_t>(offsets | margins) >= 0 &&
         (offsets & (access.kind.bytes - 1)) == 0;
}

// What a plain read gets is an undefined value, which is a mistake only if it is used.
void check_shared_written(Access access, const SharedVariable& variable) {
  // Thrust's kernels read past their data, and discard it.
  if (running.line->is_in_thrust_or_cub) return;
  if (is_partly_written(access, *variable.declaration, variable.written.data())) return;
  access.is_write = false;  // an atomic reads first
  if (!is_first_occurrence(Check::uninitialized, access.instruction)) return;
  note_unwritten_shared_read(kernel_place(),
                             describe_access(access, target_of(access, *variable.declaration)));
}

}  // namespace

Lanes accept_shared(WarpAccess& access) {
  count_shared_request(access);
  if (counting_thread_work) count_warp_work(access, Space::shared);
  SharedVariable* const variable = variable_around(access.addresses[first_lane(access.lanes)]);
  if (running_launch.is_checked && running_launch.uses.atomics) match_reads_with_atomics(access);
  if (variable == nullptr || !locate_in(*variable, access)) return 0;
  if (!running_launch.is_checked) return access.lanes;
  if (access.kind.is_atomic) return 0;
  if (access.kind.is_write) {
    prepare_for_write(*variable);
  } else if (defer_read(*variable, access)) {
    return access.lanes;
  }
  return accept_plain_shared(*variable, access);
}

std::byte* examine_shared(const Access& access) {
  SharedVariable* const variable = variable_around(access.address);
  if (variable == nullptr) {
    forget_bad_indices();
    report_access(Check::out_of_bounds, access, "out of bounds in shared memory",
                  [] { return "an address that is far from every __shared__ variable"; });
    stop_kernel(cudaErrorIllegalAddress);
  }
  const Allocation& declaration = *variable->declaration;
  if ((access.address & (access.bytes - 1)) != 0) stop_at_misaligned(access, &declaration);
  if (!is_inside(access, declaration)) return nowhere();
  const std::size_t offset = access.address - declaration.base;
  if (running_launch.is_checked) {
    if (access.is_update && !access.is_exchange) check_shared_written(access, *variable);
    if (access.is_write) {
      prepare_for_write(*variable);
      std::memset(&variable->written[offset], 1, access.bytes);
    }
    check_races(access, declaration, variable);
  }
  return &variable->data[offset];
}

void wipe_shared_memory(BlockState& block) {
  for (const auto& variable : block.shared) {
    if (!variable || !running_launch.is_checked) continue;
    wipe(*variable);
    forget_earlier_blocks(*variable);
  }
}

ByteFlag* shared_flags(std::uintptr_t address, std::size_t bytes) {
  SharedVariable* const variable = variable_around(address);
  if (variable == nullptr || !variable->declaration->holds(address, bytes)) return nullptr;
  return &variable->written[address - variable->declaration->base];
}

void note_undefined_in_shared(std::uintptr_t address) {
  if (SharedVariable* const variable = variable_around(address)) {
    variable->holds_undefined = true;
    variable->is_all_written = false;
  }
}

void excuse_unwritten_shared(std::uintptr_t address, std::size_t bytes) {
  SharedVariable* const variable = variable_around(address);
  if (variable == nullptr) return;
  std::vector<std::uint8_t>& written = variable->written;
  const std::size_t offset = address - variable->declaration->base;
  if (offset < written.size())
    std::memset(&written[offset], 1, std::min(bytes, written.size() - offset));
}

void note_unwritten_shared_read(const std::string& place, const std::string& detail) {
  unwritten_shared_reads.push_back(
      {place,
       detail + ". It does not start as 0, so fill every cell that is used, also at the edges"});
}

void conclude_unwritten_shared_reads(bool report_them) {
  for (const UnwrittenRead& read : unwritten_shared_reads) {
    if (!report_them) break;
    report(Check::uninitialized, read.place, "read of shared memory that nothing wrote",
           read.detail);
  }
  unwritten_shared_reads.clear();
}

}  // namespace cpu_device::detail
