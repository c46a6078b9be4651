#include "output_gaps.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "order.hpp"
#include "shadow.hpp"

namespace cpu_device::detail {
namespace {

// The first few say enough, and a large launch may have millions.
constexpr std::size_t most_early_exits = 1 << 14;
constexpr int most_gaps = 64;

struct EarlyExit {
  std::size_t block;
  int first_thread;
  Lanes lanes;
  const SourceLine* line;
};
auto& early_exits = *new std::vector<EarlyExit>;

struct KnownGap {
  sys::Stack launch;
  const SourceLine* guard;
  std::string thread;
};
auto& known_gaps = *new std::map<std::uintptr_t, KnownGap>;

KnownGap gap_after(Mark writer) {
  std::size_t block = block_of(writer);
  int thread = thread_of(writer) + 1;
  if (const auto width = static_cast<int>(running_launch.block.x); thread % width == 0) {
    thread -= width;
    ++block;
  }
  for (const EarlyExit& exit : early_exits) {
    if (exit.block == block && exit.first_thread == thread - thread % warp_size &&
        has_lane(exit.lanes, thread % warp_size) && exit.line->is_users) {
      return {current_call().stack, exit.line,
              describe_thread(thread) + " of " + describe_block(block)};
    }
  }
  return {current_call().stack, nullptr, ""};
}

}  // namespace

void note_early_exit(int first_thread, Lanes lanes) {
  if (running_launch.is_checked && early_exits.size() < most_early_exits)
    early_exits.push_back({running.block->number, first_thread, lanes, running.line});
}

void find_output_gaps(const Ranges& written) {
  const Allocation* previous = nullptr;
  int gaps = 0;
  for (const auto [begin, end] : written.list()) {
    const Allocation* const owner = slot_owner(end);
    if (owner == nullptr || !owner->is_on_device()) continue;
    if (std::exchange(previous, owner) != owner) {
      gaps = 0;
      known_gaps.erase(known_gaps.lower_bound(owner->base),
                       known_gaps.lower_bound(owner->base + owner->bytes));
    }
    if (gaps == most_gaps || !owner->holds(end, 1) || owner->is_padding(end) ||
        *written_flags(end) != 0) {
      continue;
    }
    ++gaps;
    const Marks& marks = shadow_page(end - 1);
    known_gaps[end] = gap_after(marks.writes[marks.index_of(end - 1)]);
  }
  early_exits.clear();
}

OutputGap output_gap_at(std::uintptr_t address) {
  const auto is_here = [&](auto gap) { return slot_owner(gap->first) == slot_owner(address); };
  auto gap = known_gaps.upper_bound(address);
  if (gap != known_gaps.begin() && is_here(std::prev(gap))) --gap;
  if (gap == known_gaps.end() || !is_here(gap)) return {};
  const KnownGap& known = gap->second;
  return {known.launch.user_line(), known.guard != nullptr ? known.guard->place : "", known.thread};
}

}  // namespace cpu_device::detail
