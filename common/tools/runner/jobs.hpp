// Runs independent jobs side by side.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace runner {

inline unsigned job_count() { return std::clamp(std::thread::hardware_concurrency(), 1u, 16u); }

// Calls work(i) for each i below `count` on worker threads, and deliver(i, result) on this thread,
// in order, as the results arrive.
template <typename Work, typename Deliver>
void run_jobs(std::size_t count, Work work, Deliver deliver) {
  std::vector<std::packaged_task<decltype(work(0))()>> tasks;
  std::vector<std::future<decltype(work(0))>> results;
  for (std::size_t i = 0; i < count; ++i) {
    results.push_back(tasks.emplace_back([&work, i] { return work(i); }).get_future());
  }
  std::atomic<std::size_t> next{0};
  std::vector<std::future<void>> workers;  // their destructors wait, also when a job throws
  try {
    while (workers.size() < std::min<std::size_t>(job_count(), count)) {
      workers.push_back(std::async(std::launch::async, [&] {
        for (std::size_t i = next++; i < count; i = next++) tasks[i]();
      }));
    }
    for (std::size_t i = 0; i < count; ++i) deliver(i, results[i].get());
  } catch (...) {
    next = count;  // no further job starts
    throw;
  }
}

}  // namespace runner
