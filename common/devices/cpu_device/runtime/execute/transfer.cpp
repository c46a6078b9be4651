#include "execute/transfer.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "checks/stream_races.hpp"
#include "checks/unwritten_downloads.hpp"
#include "core/findings.hpp"
#include "execute/capture.hpp"
#include "execute/host_functions.hpp"
#include "execute/recording/recorder.hpp"
#include "execute/submit.hpp"
#include "state/arena.hpp"
#include "state/variables.hpp"

namespace cpu_device::detail {
namespace {

// A smaller copy from pageable memory is handed over whole, and the host goes on.
constexpr double staging_bytes = 64 << 10;

// Whether the call waits, as a blocking one may. The nodes of a graph never hold the host up.
enum class Manner { blocking, asynchronous, in_graph };

Work::Role role_of(Manner manner) {
  return manner == Manner::blocking ? Work::Role::blocking_call : Work::Role::ordinary;
}

using Wide = unsigned __int128;  // sizes are the user's, and may be anything

Wide span_bytes(const Rows& rows, cudaExtent extent) {
  return Wide{rows.slice_bytes} * (extent.depth - 1) +
         Wide{rows.pitch_bytes} * (extent.height - 1) + extent.width;
}

template <typename Visit>
void for_each_row(cudaExtent extent, Visit visit) {
  for (std::size_t z = 0; z < extent.depth; ++z) {
    for (std::size_t y = 0; y < extent.height; ++y) {
      visit([y, z](const Rows& rows) {
        return rows.start + z * rows.slice_bytes + y * rows.pitch_bytes;
      });
    }
  }
}

[[noreturn]] void report_and_refuse(Check check, const std::string& what,
                                    const std::string& detail) {
  report_call(check, what, detail);
  throw Refusal{cudaErrorInvalidValue, detail};
}

// Whole rows, padding included, may be moved: that is how a pitched image is cleared or cloned.
void check_padding(const Allocation& allocation, const Rows& rows, cudaExtent extent) {
  const std::size_t pitch = allocation.pitch_bytes;
  if (pitch == 0 || allocation.row_bytes == pitch) return;
  bool reported = false;
  for_each_row(extent, [&](auto row_of) {
    const std::size_t offset = row_of(rows) - allocation.base;
    const std::size_t end = offset % pitch + extent.width;
    const bool whole_rows =
        offset % pitch == 0 &&
        (end % pitch == 0 || offset + end + pitch - allocation.row_bytes == allocation.bytes);
    if (reported || end <= allocation.row_bytes || whole_rows) return;
    reported = true;
    report_call(
        Check::padding, "runs into row padding",
        fmt::format("it covers {} bytes from byte {} of row {}; rows hold {} bytes and the "
                    "pitch is {}",
                    extent.width, offset % pitch, offset / pitch, allocation.row_bytes, pitch));
  });
}

// Returns the allocation that holds the rows, or null for ordinary host memory. A copy that is for
// later may name memory which its graph will allocate.
const Allocation* locate(const Rows& rows, cudaExtent extent, const char* side, bool must_be_device,
                         bool is_for_later) {
  require_pointer(pointer_to(rows.start), side);
  const Allocation* allocation = owner_of(rows.start);
  if (allocation == nullptr) {
    if (const Allocation* variable = must_be_device ? variable_behind(rows.start) : nullptr) {
      throw Refusal{
          cudaErrorInvalidValue,
          fmt::format(
              "{} is {}, which the host reaches with cudaMemcpyToSymbol and cudaMemcpyFromSymbol",
              side, describe(*variable))};
    }
    if (!must_be_device) return nullptr;
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("{} should be device memory, and is an ordinary host pointer", side)};
  }
  if (!allocation->live && !(is_for_later && allocation->is_in_graph)) {
    report_and_refuse(Check::use_after_free, "uses freed memory",
                      fmt::format("{} is {}, which was freed{}", side, describe(*allocation),
                                  line_suffix(allocation->freed_at)));
  }
  const Wide span = span_bytes(rows, extent);
  if (span > allocation->bytes || !allocation->holds(rows.start, span)) {
    report_and_refuse(
        Check::out_of_bounds, "out of bounds",
        fmt::format("{} spans {} bytes from byte {} of {}", side, static_cast<std::size_t>(span),
                    static_cast<std::ptrdiff_t>(rows.start - allocation->base),
                    describe(*allocation)));
  }
  check_padding(*allocation, rows, extent);
  return allocation;
}

bool on_device(const Allocation* allocation) {
  return allocation != nullptr && allocation->is_on_device();
}

// Only the device's own memory has flags to go by: libraries write host memory without our seeing
// it. Returns whether any byte of the source had been written.
bool copy_row(std::uintptr_t to, const Allocation* target, std::uintptr_t from,
              const Allocation* source, std::size_t bytes) {
  std::memmove(pointer_to(to), pointer_to(from), bytes);
  if (!on_device(source) || is_unchecked()) {
    if (on_device(target) && !is_unchecked()) mark_written(*target, to, bytes);
    if (!on_device(target)) note_download(to, from, bytes, nullptr);
    return true;
  }
  if (on_device(target)) {
    target->has_written_padding |= source->has_written_padding && bytes >= target->pitch_bytes;
    for_each_pixel_run(*target, to, bytes, [&](std::uintptr_t first, std::size_t count) {
      std::memmove(written_flags(first), written_flags(from + (first - to)), count);
    });
  } else {
    for_each_pixel_run(*source, from, bytes, [&](std::uintptr_t first, std::size_t count) {
      const std::uint8_t* written = written_flags(first);
      if (std::memchr(written, 0, count) == nullptr) return;
      auto* copied = static_cast<std::uint8_t*>(pointer_to(to + (first - from)));
      for (std::size_t i = 0; i < count; ++i) copied[i] = written[i] != 0 ? copied[i] : poison_byte;
    });
    note_download(to, from, bytes, source);
  }
  return std::memchr(written_flags(from), 1, bytes) != nullptr;
}

Ranges ranges_of(const Rows& rows, cudaExtent extent) {
  Ranges ranges;
  for_each_row(extent, [&](auto row_of) { ranges.add(row_of(rows), extent.width); });
  return ranges;
}

double bytes_in(cudaExtent extent) {
  return static_cast<double>(extent.width * extent.height * extent.depth);
}

void count_copy(std::size_t bytes, bool to_device, bool from_device) {
  Counts& counts = counts_of_caller();
  ++counts.copies;
  if (to_device) (from_device ? counts.bytes_within_device : counts.bytes_to_device) += bytes;
  if (from_device && !to_device) counts.bytes_to_host += bytes;
}

// Who waits for whom is as in "API synchronization behavior" of the runtime's documentation.
void schedule_copy(Footprint footprint, const Allocation* target, const Allocation* source,
                   double bytes, Stream& stream, Manner manner) {
  const auto is_host = [](const Allocation* a) {
    return !on_device(a) && (a == nullptr || a->space != Space::managed);
  };
  const bool within_device = !is_host(target) && !is_host(source);
  const bool is_staged = manner == Manner::asynchronous && source == nullptr && !is_host(target);
  // Such a call returns once the bytes are in the driver's buffer, and they arrive later. Those of
  // a test's own uploads are not the answer's concern.
  const bool is_blocking_upload = manner == Manner::blocking && source == nullptr &&
                                  on_device(target) && current_call().stack.in_user_code();
  const bool host_waits = manner == Manner::asynchronous
                              ? target == nullptr || (is_host(target) && is_host(source))
                              : manner == Manner::blocking && !is_blocking_upload &&
                                    !(on_device(target) && on_device(source));
  if (is_blocking_upload) wait_for(next_moment(stream));
  if (is_staged || is_blocking_upload) check_staging(std::exchange(footprint.reads, {}));

  Engine engine = is_host(target) ? Engine::to_host : Engine::to_device;
  const bool is_pageable = target == nullptr || source == nullptr;
  double rate = is_pageable ? pageable_rate : pinned_rate;
  if (within_device) {
    engine = Engine::compute;
    rate = memory_rate / 2;
  }
  submit(stream, {engine, bytes / rate, std::move(footprint), "", is_pageable, role_of(manner)});
  if (host_waits) {
    wait_for(stream.tail);
  } else if (is_blocking_upload || (is_staged && bytes > staging_bytes)) {
    if (recorder != nullptr) recorder->on_host_wait(host_moment().seconds, stream.tail.seconds);
    spend_host_time(stream.tail.seconds - host_moment().seconds);  // slow, but it promises nothing
  }
}

// A GPU copies many bytes at once, in no fixed order.
void check_apart(const Footprint& used, const Allocation& target) {
  if (const auto address = used.reads.overlap(used.writes)) {
    report_call(Check::copy_overlap, "overwrites its own source",
                fmt::format("it both reads and writes {}. Copy through a second buffer",
                            describe_target(*address, 1, target)));
  }
}

// The allocations of the destination and of the source.
std::pair<const Allocation*, const Allocation*> locate_sides(const Copy& copy, bool is_for_later) {
  const auto& [to, from, extent, kind] = copy;
  if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault) {
    throw Refusal{cudaErrorInvalidMemcpyDirection, "the last argument is not a cudaMemcpyKind"};
  }
  if (is_empty(extent)) return {};
  const bool within = kind == cudaMemcpyDeviceToDevice;
  return {
      locate(to, extent, "the destination", within || kind == cudaMemcpyHostToDevice, is_for_later),
      locate(from, extent, "the source", within || kind == cudaMemcpyDeviceToHost, is_for_later)};
}

void run_copy(const Copy& copy, Stream& stream, Manner manner) {
  const auto sides = locate_sides(copy, false);
  if (is_empty(copy.extent)) return;
  const Allocation* const target = sides.first;
  const Allocation* const source = sides.second;
  const Rows& to = copy.to;
  const Rows& from = copy.from;
  const cudaExtent extent = copy.extent;
  Footprint used{ranges_of(from, extent), ranges_of(to, extent)};
  if (target != nullptr && to.start != from.start) check_apart(used, *target);
  schedule_copy(std::move(used), target, source, bytes_in(extent), stream, manner);

  bool any_written = false;
  for_each_row(extent, [&](auto row_of) {
    any_written |= copy_row(row_of(to), target, row_of(from), source, extent.width);
  });
  if (!any_written && !on_device(target)) forget_downloads();  // the copy itself is reported
  if (!any_written && source->consumed.overlap(ranges_of(from, extent))) {
    report(Check::fft_consumed, current_call().stack, "copy of an input that C2R consumed",
           "it reads " + describe(*source) + consumed_suffix(*source));
  } else if (!any_written && !on_device(target)) {
    report(Check::uninitialized, current_call().stack, "copy of memory that nothing wrote",
           fmt::format("no kernel or copy has written these bytes of {}", describe(*source)));
  }
  if (recorder != nullptr) recorder->on_copy(copy);
  count_copy(extent.width * extent.height * extent.depth, on_device(target), on_device(source));
}

// Returns whether the memory is out of the host's reach.
bool run_fill(const Rows& to, cudaExtent extent, unsigned value, std::size_t value_bytes,
              Stream& stream, Manner manner) {
  if (is_empty(extent)) return true;
  const Allocation* target = locate(to, extent, "the destination", true, false);
  submit(stream, {Engine::compute,
                  bytes_in(extent) / memory_rate,
                  {{}, ranges_of(to, extent)},
                  "",
                  false,
                  role_of(manner)});
  for_each_row(extent, [&](auto row_of) {
    auto* const row = static_cast<char*>(pointer_to(row_of(to)));
    std::memset(row, static_cast<int>(value), extent.width);
    for (std::size_t x = 0; value_bytes > 1 && x < extent.width; x += value_bytes) {
      std::memcpy(row + x, &value, value_bytes);
    }
    if (!is_unchecked()) mark_written(*target, row_of(to), extent.width);
  });
  return on_device(target);
}

}  // namespace

Node copy_node(const Copy& copy) {
  locate_sides(copy, true);
  const auto pitched = [&](const Rows& rows) {
    const std::size_t pitch = std::max(rows.pitch_bytes, copy.extent.width);
    return cudaPitchedPtr{pointer_to(rows.start), pitch, pitch,
                          pitch == 0 ? 0 : rows.slice_bytes / pitch};
  };
  const cudaMemcpy3DParms given{{},          {},       pitched(copy.from), {}, {}, pitched(copy.to),
                                copy.extent, copy.kind};
  return {cudaGraphNodeTypeMemcpy,
          [copy](Stream& stream) { run_copy(copy, stream, Manner::in_graph); },
          std::make_shared<cudaMemcpy3DParms>(given)};
}

Node fill_node(const cudaMemsetParams& fill, std::size_t depth, std::size_t slice_bytes) {
  const std::size_t size = fill.elementSize;
  require_valid(size == 1 || size == 2 || size == 4, "elementSize must be 1, 2 or 4");
  const Rows to(fill.dst, fill.pitch, slice_bytes);
  const cudaExtent extent{fill.width * size, fill.height, depth};
  require_valid(to.start % size == 0, "dst is not a multiple of elementSize");
  require_valid(!is_empty(extent), "the width or the height is 0");
  if (fill.height > 1)
    require_width_within_pitch(extent.width, fill.pitch, "destination", cudaErrorInvalidValue);
  locate(to, extent, "the destination", true, true);
  return {cudaGraphNodeTypeMemset,
          [=](Stream& stream) { run_fill(to, extent, fill.value, size, stream, Manner::in_graph); },
          std::make_shared<cudaMemsetParams>(fill)};
}

void copy(const Rows& to, const Rows& from, cudaExtent extent, cudaMemcpyKind kind, When when) {
  if (!when) deliver_pending_fault();
  const Copy copy{to, from, extent, kind};
  if (!when || !is_capturing(*when)) {
    Stream& stream = uncaptured_stream(when.value_or(nullptr));
    // Pageable memory is used during the call, so only other copies can be kept for later.
    if (when && is_anything_held() && owner_of(to.start) != nullptr &&
        owner_of(from.start) != nullptr)
      return issue(stream, copy_node(copy).run);
    wait_while_held(stream);
    run_copy(copy, stream, when ? Manner::asynchronous : Manner::blocking);
  } else if (!is_empty(extent)) {
    enqueue(*when, copy_node(copy));
  }
}

void fill(const Rows& to, cudaExtent extent, int value, When when) {
  if (!when || !(is_capturing(*when) || is_anything_held())) {
    Stream& stream = uncaptured_stream(when.value_or(nullptr));
    wait_while_held(stream);
    if (!run_fill(to, extent, value, 1, stream, when ? Manner::asynchronous : Manner::blocking) &&
        !when)
      wait_for(stream.tail);
  } else if (!is_empty(extent)) {
    const cudaMemsetParams rows{pointer_to(to.start), to.pitch_bytes, value & 0xFFu, 1,
                                extent.width,         extent.height};
    enqueue(*when, fill_node(rows, extent.depth, to.slice_bytes));
  }
}

}  // namespace cpu_device::detail
