// Sets of addresses.
#pragma once

#include <algorithm>
#include <cstdint>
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

// The bytes that one piece of work used.
struct Footprint {
  Ranges reads;
  Ranges writes;
};

}  // namespace cpu_device::detail
