// Sets of addresses.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace cpu_device::detail {

class Ranges {
 public:
  struct Range {
    std::uintptr_t begin;
    std::uintptr_t end;
  };

  // Cheapest in rising order. Call sort() after adding in any other.
  void add(std::uintptr_t begin, std::size_t bytes) {
    if (!list_.empty() && begin >= list_.back().begin && begin <= list_.back().end) {
      list_.back().end = std::max(list_.back().end, begin + bytes);
    } else {
      list_.push_back({begin, begin + bytes});
    }
  }

  void sort() {
    std::vector<Range> all;
    all.swap(list_);
    std::sort(all.begin(), all.end(), [](Range a, Range b) { return a.begin < b.begin; });
    for (const Range range : all) add(range.begin, range.end - range.begin);
  }

  // The lowest address that both have.
  std::optional<std::uintptr_t> overlap(Range other) const {
    const auto found = std::partition_point(list_.begin(), list_.end(),
                                            [&](Range range) { return range.end <= other.begin; });
    if (found == list_.end() || found->begin >= other.end) return std::nullopt;
    return std::max(found->begin, other.begin);
  }

  std::optional<std::uintptr_t> overlap(const Ranges& other) const {
    if (other.list_.size() > list_.size()) return other.overlap(*this);
    for (const Range range : other.list_) {
      if (const auto address = overlap(range)) return address;
    }
    return std::nullopt;
  }

  std::size_t bytes() const {
    std::size_t total = 0;
    for (const Range range : list_) total += range.end - range.begin;
    return total;
  }

  const std::vector<Range>& list() const { return list_; }

 private:
  std::vector<Range> list_;
};

// A set that is asked about while it grows, in any order. A run is a stretch without a gap.
class Intervals {
 public:
  // Returns how many bytes of their run come before these.
  std::size_t add(std::uintptr_t begin, std::size_t bytes) {
    auto next = ends_.upper_bound(begin);
    const bool continues = next != ends_.begin() && std::prev(next)->second >= begin;
    const auto run = continues ? std::prev(next) : ends_.emplace_hint(next, begin, begin);
    run->second = std::max(run->second, begin + bytes);
    for (; next != ends_.end() && next->first <= run->second; next = ends_.erase(next))
      run->second = std::max(run->second, next->second);
    return begin - run->first;
  }

  // The length of the last run that reaches into `range`, or 0.
  std::size_t bytes_of_run_in(Ranges::Range range) const {
    auto run = ends_.lower_bound(range.end);
    if (run == ends_.begin() || (--run)->second <= range.begin) return 0;
    return run->second - run->first;
  }

  Ranges ranges() const {
    Ranges all;
    for (const auto [begin, end] : ends_) all.add(begin, end - begin);
    return all;
  }

 private:
  std::map<std::uintptr_t, std::uintptr_t> ends_;  // by where each run begins
};

// The bytes that one piece of work used. Volatile accesses count as atomic.
struct Footprint {
  Ranges reads;
  Ranges writes;
  Ranges atomic_reads{};
  Ranges atomic_writes{};
};

}  // namespace cpu_device::detail
