#include "unwritten_downloads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "core/findings.hpp"
#include "output_gaps.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t widest_host_value = 16;

enum class Downloaded : std::uint8_t { overwritten, written, unwritten };

struct DownloadedRow {
  std::vector<Downloaded> states;
  std::vector<std::byte> values;
  std::uintptr_t from;
  std::shared_ptr<const Allocation> source;  // as it was, for it may have been freed since
};
auto& downloaded_rows = *new std::map<std::uintptr_t, DownloadedRow>;

// Calls visit(row, its address, first offset, end offset) for the rows that have some of the bytes.
template <typename Visit>
void for_each_downloaded_row(std::uintptr_t address, std::size_t bytes, Visit visit) {
  auto row = downloaded_rows.upper_bound(address);
  if (row != downloaded_rows.begin()) --row;
  for (; row != downloaded_rows.end() && row->first < address + bytes; ++row) {
    const std::size_t first = std::max(address, row->first) - row->first;
    const std::size_t end = std::min(address + bytes - row->first, row->second.states.size());
    if (first < end && visit(row->second, row->first, first, end)) return;
  }
}

// A library that we do not watch may have reused the memory. Only the byte's own page is surely
// still mapped.
bool is_as_downloaded(const DownloadedRow& row, std::uintptr_t base, std::size_t offset) {
  constexpr std::size_t compared_bytes = 1024;
  const std::uintptr_t start = (base + offset) / compared_bytes * compared_bytes;
  const std::size_t end = std::min(start + compared_bytes - base, row.states.size());
  const auto* const now = static_cast<const std::byte*>(pointer_to(base));
  for (std::size_t i = std::max(start, base) - base; i < end; ++i) {
    if (row.states[i] != Downloaded::overwritten && now[i] != row.values[i]) return false;
  }
  return true;
}

void report_downloaded(const DownloadedRow& row, std::size_t offset) {
  const std::uintptr_t address = row.from + offset;
  const std::string use = sys::Stack::here().user_line();
  const std::string what = fmt::format("a copy of {}", describe_target(address, 1, *row.source));
  if (row.source->is_padding(address)) {
    return report(
        Check::padding, use, "use of downloaded row padding",
        fmt::format("host code used {}. Rows hold {} bytes, and the rest of each pitch is "
                    "padding; cudaMemcpy2D leaves that out",
                    what, row.source->row_bytes));
  }
  const OutputGap gap = output_gap_at(address);
  if (!gap.guard.empty()) {
    return report(
        Check::uninitialized, gap.guard, "threads leave here and their output stays unwritten",
        fmt::format("{} left without writing. Host code{} then used {}, which nothing wrote. "
                    "Let such threads write their part too, or fill the memory first",
                    gap.thread, line_suffix(use), what));
  }
  report(
      Check::uninitialized, use, "use of downloaded bytes that nothing wrote",
      fmt::format("host code used {}. {}", what,
                  gap.launch.empty()
                      ? "No kernel, copy or memset wrote that byte"
                      : fmt::format("A kernel{} wrote other bytes there. Does its grid cover the "
                                    "whole output, and does each thread write all of its part?",
                                    line_suffix(gap.launch))));
}

void note_overwritten(std::uintptr_t address, std::size_t bytes) {
  for_each_downloaded_row(address, bytes, [](DownloadedRow& row, auto, auto first, auto end) {
    std::fill(&row.states[first], row.states.data() + end, Downloaded::overwritten);
    return false;
  });
}

// Rows never overlap, so one that a new download starts in is cut short, and later ones go.
void make_room(std::uintptr_t to, std::size_t bytes) {
  const auto next = downloaded_rows.erase(downloaded_rows.lower_bound(to),
                                          downloaded_rows.lower_bound(to + bytes));
  if (next == downloaded_rows.begin()) return;
  auto& [base, row] = *std::prev(next);
  row.states.resize(std::min(row.states.size(), to - base));
}

void add_row(std::uintptr_t address, DownloadedRow row) {
  make_room(address, row.states.size());
  downloads_begin = std::min(downloads_begin.load(), address);
  downloads_end = std::max(downloads_end.load(), address + row.states.size());
  downloaded_rows[address] = std::move(row);
}

}  // namespace

std::atomic<std::uintptr_t> downloads_begin{UINTPTR_MAX};
std::atomic<std::uintptr_t> downloads_end{0};

void note_download(std::uintptr_t to, std::uintptr_t from, std::size_t bytes,
                   const Allocation* source) {
  if (is_allowed(Check::uninitialized)) return;
  make_room(to, bytes);
  if (source == nullptr || std::memchr(written_flags(from), 0, bytes) == nullptr) return;
  const auto* const values = static_cast<const std::byte*>(pointer_to(to));
  static auto& described = *new std::shared_ptr<const Allocation>;
  if (!described || described->base != source->base || described->row_bytes != source->row_bytes)
    described = std::make_shared<Allocation>(*source);
  DownloadedRow row{
      std::vector(bytes, Downloaded::written), {values, values + bytes}, from, described};
  bool has_unwritten = false;
  for (std::size_t i = 0; i < bytes; ++i) {
    if (*written_flags(from + i) != 0 || source->is_written_padding(from + i)) continue;
    row.states[i] = Downloaded::unwritten;
    has_unwritten = true;
  }
  if (!has_unwritten) return;
  add_row(to, std::move(row));
}

// A single value counts as used if none of its bytes was written. A longer read, such as fwrite's,
// uses every byte.
void examine_downloaded(std::uintptr_t address, std::size_t bytes, HostUse use) {
  const std::lock_guard lock(runtime_mutex());
  if (use == HostUse::write) return note_overwritten(address, bytes);
  const bool is_one_value = bytes <= widest_host_value;
  if (use == HostUse::copy || address == value_being_copied) return;
  bool is_reported = false;
  for_each_downloaded_row(address, bytes, [&](DownloadedRow& row, auto base, auto first, auto end) {
    const auto* const states = row.states.data();
    const std::size_t offset =
        std::find(states + first, states + end, Downloaded::unwritten) - states;
    const std::size_t count = std::count(states + offset, states + end, Downloaded::unwritten);
    if (count == 0 || (is_one_value && count < bytes) || !is_as_downloaded(row, base, offset))
      return false;
    report_downloaded(row, offset);
    return is_reported = true;
  });
  if (is_reported) forget_downloads();  // the next byte would only say the same
}

void copy_downloaded(std::uintptr_t to, std::uintptr_t from, std::size_t bytes) {
  const std::lock_guard lock(runtime_mutex());
  std::map<std::uintptr_t, DownloadedRow> copies;
  for_each_downloaded_row(from, bytes, [&](DownloadedRow& row, auto base, auto first, auto end) {
    const auto* const states = row.states.data();
    if (std::count(states + first, states + end, Downloaded::unwritten) > 0) {
      copies[base + first - from + to] = {{states + first, states + end},
                                          {row.values.data() + first, row.values.data() + end},
                                          row.from + first,
                                          row.source};
    }
    return false;
  });
  for (auto& [address, row] : copies) add_row(address, std::move(row));
}

void forget_downloads() {
  downloaded_rows.clear();
  downloads_begin = UINTPTR_MAX;
  downloads_end = 0;
}

}  // namespace cpu_device::detail
