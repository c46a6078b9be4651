// What this chapter's tests share.
#pragma once

#include <cufft.h>

#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>
#include <harness/launch_checks.hpp>

namespace pictures {

// Odd and even sides in every pairing, wide and tall, and a size from the seed. Each new size costs
// a GPU a new plan.
inline void for_each_shape(const std::function<void(harness::Size)>& body) {
  for (const harness::Size size :
       {harness::typical_size, {64, 32}, {18, 75}, {45, 14}, harness::drawn_size()}) {
    harness::trial(fmt::format("{}x{} pixels", size.width, size.height), [&] { body(size); });
  }
}

// The frequency of bin `k` of `n`, in cycles over the whole length.
inline int signed_bin(int k, int n) { return 2 * k > n ? k - n : k; }

// `function` must run exactly `count` times, on plans from `planner`.
inline void require_transforms([[maybe_unused]] const std::string& function,
                               [[maybe_unused]] int count, const std::string& planner) {
  harness::require_call(planner, "It plans all the dimensions at once.");
#ifdef WORKBOOK_CPU_DEVICE
  harness::require_equal(cpu_device::calls(function), count, "The number of calls of " + function);
#endif
}

inline void require_no_download([[maybe_unused]] const std::string& advice) {
#ifdef WORKBOOK_CPU_DEVICE
  harness::require(cpu_device::counts().bytes_to_host == 0,
                   "The data went to the host, and should stay on the device. " + advice);
#endif
}

// Call it before a download, which waits.
inline void require_work_is_done() {
#ifdef WORKBOOK_CPU_DEVICE
  harness::require(
      !cpu_device::has_pending_work(),
      "It returned while the device was still at work. A queued transform uses the plan's "
      "memory, so wait before the plan is destroyed.");
#endif
}

}  // namespace pictures
