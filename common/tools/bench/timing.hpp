// Timing in rounds, and the host's clock, which counts all that a library adds to the device's
// work.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace bench {

using Work = std::function<void()>;
using Measure = std::function<double()>;

template <typename Callable>
double host_ms(const Callable& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  return taken.count();
}

// A list for each measure. They take turns at going first, after a round that is not counted.
inline std::vector<std::vector<double>> sorted_rounds(const std::vector<Measure>& measures,
                                                      int rounds) {
  std::vector<std::vector<double>> values(measures.size());
  for (const Measure& measure : measures) measure();
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < measures.size(); ++turn) {
      const std::size_t which = (round + turn) % measures.size();
      values[which].push_back(measures[which]());
    }
  }
  for (auto& list : values) std::sort(list.begin(), list.end());
  return values;
}

inline std::vector<double> medians(const std::vector<Measure>& measures, int rounds) {
  std::vector<double> middles;
  for (const auto& list : sorted_rounds(measures, rounds)) middles.push_back(list[rounds / 2]);
  return middles;
}

}  // namespace bench
