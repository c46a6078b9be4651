// One piece of work and those who offer to do it. Each is checked first, and then all are timed.
#pragma once

#include "../timing.hpp"
#include "image.hpp"
#include "results.hpp"

namespace bench {

struct Contender {
  std::string library;
  std::string call;
  Work run;                // does the work in the default stream
  Measure own_clock = {};  // does it and returns the milliseconds, if events there would not see it
  bool is_compared = true;  // false for a peer whose output follows other conventions
};

using Contenders = std::vector<Contender>;

struct Contest {
  Contenders contenders;
  std::function<void(int byte)> poison;
  std::function<unsigned long long()> count_wrong;
};

// The contest in which each has to make `output` equal `expected`.
template <typename T>
Contest contest_for(const Image<T>& output, const Image<T>& expected, double tolerance = 0) {
  return {{},
          [output](int byte) { output.set_bytes(byte); },
          [=] { return count_wrong(output, expected, tolerance); }};
}

// The ceiling: one flat copy, which reads and writes that many bytes.
Contender device_copy(std::size_t bytes);

// With no rounds, it only checks.
std::vector<Entry> race(const Contest& contest, int rounds);

}  // namespace bench
