// For the CUDA exercises in which the learner writes a launch.
#pragma once

#include <harness/cuda.hpp>
#include <harness/launch_faults.hpp>
#include <harness/serial_work.hpp>

namespace harness {

// Few pixels, and more than 1,024 blocks of any shape up to 32 threads high.
constexpr Size many_blocks_size{1, 33'001};

// <<<block, grid>>> starts as many threads as <<<grid, block>>>, and is right until the grid is too
// large to be a block. `body` must need such a grid. Let it follow the cases of ordinary sizes.
inline void require_grid_comes_first(const std::string& label, const std::function<void()>& body) {
  trial(label, [&] {
    try {
      body();
    } catch (...) {
      fail_at_end(
          "This size needs more than 1,024 blocks. Have the two numbers of the launch changed "
          "places? In <<<grid, block>>> the grid comes first.");
      throw;
    }
  });
}

inline void require_grid_comes_first(const std::function<void(Size)>& body) {
  require_grid_comes_first(
      fmt::format("{}x{} pixels", many_blocks_size.width, many_blocks_size.height),
      [&] { body(many_blocks_size); });
}

#ifdef WORKBOOK_CPU_DEVICE
// The threads share the work, within the limits of serial_work.hpp. `call` gives the answer an
// input of that many pixels or elements, with at most 4 channels. Both sides are powers of two,
// from 16 to 2,048. It need not look at the result, and what goes wrong in it is ignored.
inline void require_parallel_work(const std::function<void(Size)>& call,
                                  Reductions reductions = Reductions::are_judged) {
  trial("", [&] {
    detail::expect_error();  // no result is checked, so this alone earns no credit
    const std::string fault = detail::serial_work(call, reductions);
    if (!fault.empty()) fail_as_serial(fault);
  });
}

// Every launch is checked, has its grid first, and is not many times too large. Kernels are muted
// for that. A later check collects an earlier launch's error, so give each of the answer's
// functions a `call` of its own.
inline void require_well_formed_launches(const std::function<void(Size)>& call) {
  trial("", [&] {
    detail::expect_error();
    const std::string fault = detail::launch_fault(call);
    require(fault.empty(), fault);
  });
}

// Both of those, which is what nearly every exercise wants.
inline void require_sound_launches(const std::function<void(Size)>& call,
                                   Reductions reductions = Reductions::are_judged) {
  require_well_formed_launches(call);
  require_parallel_work(call, reductions);
}

// `launch` calls the answer, whose launch is made to fail.
inline void require_launch_is_checked(const std::function<void()>& launch) {
  trial("", [&] {
    cpu_device::fail_call("<<<>>>", 1, cudaErrorInvalidValue);
    require_throws(launch,
                   "The launch was refused, and nothing was thrown. Follow it with "
                   "CUDA_CHECK(cudaGetLastError()).");
  });
}
#endif

}  // namespace harness
