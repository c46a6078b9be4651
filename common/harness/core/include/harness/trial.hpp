// A trial is one call of the answer, watched: findings, leaks, exceptions, crashes and endless
// loops all become one message for the learner. Every check of an answer belongs inside one.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <harness/inputs.hpp>
#include <img/image.hpp>
#include <string>
#include <utility>
#include <vector>

namespace harness {

// `label` completes "while testing CASE, ...": "61x37 pixels".
void trial(const std::string& label, const std::function<void()>& body);

// One trial for each of test_sizes().
void for_each_size(const std::function<void(Size)>& body);

// One trial of drawn_size(), with 6 to 11 channels that the seed chooses too.
void with_drawn_shape(const std::function<void(Size, int channels)>& body);

// `body` must pass when kernels run and fail when they are muted. That fails an answer whose host
// code does the work, whatever it launches as well.
void require_kernel_does_the_work(const std::function<void()>& body);

// Not a std::exception, so that tests can catch an answer's exceptions and still fail.
struct Failure {
  std::string message;
  std::vector<std::pair<std::string, img::Image8>> pictures;  // with their names
  bool is_only_slow = false;
  bool is_serial = false;
};

// Messages are whole sentences, addressed to the learner.
[[noreturn]] inline void fail(const std::string& message) { throw Failure{message, {}}; }

// For an answer whose results are right, and whose method costs too much. It goes on to the GPU
// even so, to be timed. Such test cases must follow all those that check results.
[[noreturn]] inline void fail_as_slow(const std::string& message) {
  throw Failure{message, {}, true};
}

// For an answer that leaves the work to the host or to a few threads. When it is graded, it earns
// at most half of the exercise's points.
[[noreturn]] inline void fail_as_serial(const std::string& message) {
  throw Failure{message, {}, false, true};
}

// A line for the learner, shown if the answer passes on this device.
void note(const std::string& line);

// Fails the trial but lets it go on, so that a later check can add the likely cause.
void fail_at_end(const std::string& message);

inline void require(bool condition, const std::string& message) {
  if (!condition) fail(message);
}

// "WHAT is 3, and should be 4. ADVICE"
template <typename Actual, typename Expected>
void require_equal(const Actual& actual, const Expected& expected, const std::string& what,
                   const std::string& advice = "") {
  if (actual == expected) return;
  fail(fmt::format("{} is {}, and should be {}. {}", what, actual, expected, advice));
}

namespace detail {
// For partial credit: this trial checks the handling of an error, and not a result.
void expect_error();
}  // namespace detail

// Fails with `complaint` unless `call` throws an Exception. Returns its what().
template <typename Exception = std::exception>
std::string require_throws(const std::function<void()>& call, const std::string& complaint) {
  detail::expect_error();
  try {
    call();
  } catch (const std::exception& error) {
    if (dynamic_cast<const Exception*>(&error) != nullptr) return error.what();
    fail(fmt::format("{}\nIt threw another type of exception: {}", complaint, error.what()));
  }
  fail(complaint);
}

// Whether the answer has called a CUDA or OpenCL function in this trial. CUDA calls are seen only
// on the CPU device; on a GPU these two check nothing. A misspelt name fails the trial.
void require_call(const std::string& function, const std::string& advice);
void forbid_call(const std::string& function, const std::string& advice);

// Ends the run with the exercise skipped, which is not passed: the device lacks something.
[[noreturn]] void skip(const std::string& reason);

}  // namespace harness
