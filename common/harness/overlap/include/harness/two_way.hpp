// Times a pipeline on a GPU, beside an upload and a download that run at once on the same card. No
// time ever fails a test. Declare the exercise TIMED, with TEST_LINKS harness_overlap.
#pragma once

#include <cstddef>
#include <functional>
#include <harness/trial.hpp>
#include <string>

namespace harness {

// Uploads all of `src` and downloads all of `dst`, which are pinned, and returns when that is done.
// `src` holds zeros. `device` is as large, and may be used or not.
using RoundTrip = std::function<void(const void* src, void* dst, void* device)>;

namespace detail {
std::string describe_round_trip(const std::string& what, std::size_t bytes, const RoundTrip& work);
}

// A trial that notes the median time, and its share of the two-way rate. `bytes` go each way. The
// CPU device has no real times, and there it does nothing.
inline void report_round_trip(const std::string& what, [[maybe_unused]] std::size_t bytes,
                              [[maybe_unused]] const RoundTrip& work) {
  trial(what, [&] {
#ifndef WORKBOOK_CPU_DEVICE
    note(detail::describe_round_trip(what, bytes, work));
#endif
  });
}

}  // namespace harness
