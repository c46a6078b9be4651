// What the parts that time an answer on a GPU share. They link dmem_stopwatch.
#pragma once

#include <algorithm>
#include <dmem/stopwatch.hpp>
#include <functional>
#include <memory>
#include <vector>

namespace harness::detail {

using Memory = std::unique_ptr<char, cudaError_t (*)(void*)>;

// Null if there is no room.
inline Memory allocate(cudaError_t (*get)(void**, std::size_t), cudaError_t (*release)(void*),
                       std::size_t bytes) {
  void* pointer = nullptr;
  if (get(&pointer, bytes) == cudaSuccess) return {static_cast<char*>(pointer), release};
  cudaGetLastError();
  return {nullptr, release};
}

// The runs are queued one behind another, so that the device never waits for the host.
inline double median_of_runs(int runs, const std::function<void()>& work) {
  std::vector<dmem::Stopwatch> watches(runs);
  work();
  for (dmem::Stopwatch& watch : watches) {
    watch.start();
    work();
    watch.stop();
  }
  std::vector<double> times(runs);
  std::transform(watches.begin(), watches.end(), times.begin(),
                 [](const dmem::Stopwatch& watch) { return watch.elapsed_ms(); });
  std::sort(times.begin(), times.end());
  return times[runs / 2];
}

}  // namespace harness::detail
