// Times an answer on a GPU, beside a copy on the same card. No time ever fails a test.
// Declare the exercise TIMED, with TEST_LINKS harness_speed.
#pragma once

#include <cstddef>
#include <functional>
#include <harness/trial.hpp>
#include <string>

namespace harness {

enum class Fill { random_bytes, random_floats, one_level };  // the floats are from 0 to 1
enum class Moves { image_in_and_out, image_in };

struct Workload {
  std::string what;         // "8192x8192 floats"
  std::size_t image_bytes;  // several times any L2 cache, or the cache is what gets timed
  Fill fill = Fill::random_bytes;
  Moves moves = Moves::image_in_and_out;
};

// Both are device memory of `image_bytes`. The work goes to the default stream.
using TimedWork = std::function<void(void* src, void* dst)>;

namespace detail {
std::string describe_speed(const Workload& workload, const TimedWork& work);
}

// A trial that notes the median time, and its share of the copy's rate. The CPU device has no real
// times, and there it does nothing.
inline void report_speed(const Workload& workload, [[maybe_unused]] const TimedWork& work) {
  trial(workload.what, [&] {
#ifndef WORKBOOK_CPU_DEVICE
    note(detail::describe_speed(workload, work));
#endif
  });
}

}  // namespace harness
