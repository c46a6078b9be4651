#include <harness/trial.hpp>

#include <cxxabi.h>
#include <unistd.h>

#include <harness/catch.hpp>
#include <harness/observer.hpp>
#include <harness/wrong_sample.hpp>
#include <optional>
#include <sys/text.hpp>
#include <typeinfo>

#include "finding_text.hpp"
#include "picture_of_pass.hpp"
#include "receipts.hpp"
#include "records.hpp"

namespace harness {
namespace {

Observer* observer = nullptr;
std::string deferred_message;
bool threw = false;  // a leak after an exception that nobody expected is not worth a word
bool body_returned = false;

void begin_titled(const std::string& title) {
  if (!detail::case_has_failed()) detail::record(sys::protocol::trial, title);
  detail::begin_counted_trial();
  detail::reseed(title);
  observer->begin_trial();
  observer->record_trial(title);
  detail::arm_signal_handlers();
}

void begin(const std::string& label) {
  const std::string name = Catch::getResultCapture().getCurrentTestName();
  begin_titled(label.empty() ? name : name + ", " + label);
}

std::optional<Failure> attempt(const std::function<void()>& body) {
  deferred_message.clear();
  threw = false;
  body_returned = false;
  Failure failure;
  try {
    body();
    body_returned = true;
    if (deferred_message.empty()) return std::nullopt;
  } catch (const Failure& thrown) {
    failure = thrown;
  } catch (const std::exception& error) {
    threw = true;
    failure.message = fmt::format("An exception ended the test: {}", error.what());
  } catch (...) {
    // Catch2's own assertions end this way, with a type that v3 keeps to itself.
    if (sys::starts_with(abi::__cxa_current_exception_type()->name(), "N5Catch")) throw;
    threw = true;
    failure.message =
        "It threw something that is not a std::exception. Throw a std::runtime_error, or another "
        "type from <stdexcept>.";
  }
  failure.message.insert(0, deferred_message);
  return failure;
}

// Returns the message.
std::string record_failure(const std::optional<Failure>& failure,
                           const std::vector<Finding>& findings) {
  std::vector<std::string> lines = detail::format_findings(findings, observer->refusals());
  if (failure) {
    lines.push_back(sys::trim(failure->message));
    for (const auto& [name, picture] : failure->pictures) detail::record_picture(name, picture);
  }
  for (const auto& [name, picture] : observer->pictures()) detail::record_picture(name, picture);
  std::string message = sys::join(lines, "\n");
  detail::record(sys::protocol::failure, message);
  if (failure && failure->is_only_slow && findings.empty() && deferred_message.empty()) {
    detail::record(sys::protocol::slow);
  }
  return message;
}

void conclude(const std::optional<Failure>& failure) {
  const std::vector<Finding> findings = observer->findings(!threw);
  const bool passed = !failure && findings.empty();
  if (failure && failure->is_serial) detail::count_serial_answer();
  if (!passed && !detail::case_has_failed()) {
    const std::string message = record_failure(failure, findings);
    if (!detail::is_grading()) FAIL(message);
  }
  // Beside a finding, a message from fail_at_end only explains it.
  detail::end_counted_trial(passed, body_returned && (!failure || !findings.empty()));
  SUCCEED();
}

}  // namespace

void observe_with(Observer& new_observer) { observer = &new_observer; }

void trial(const std::string& label, const std::function<void()>& body) {
  begin(label);
  conclude(attempt(body));
}

bool detail::trial_after_cases(const std::string& title, const std::function<void()>& body) {
  begin_titled(title);
  const std::optional<Failure> failure = attempt(body);
  const std::vector<Finding> findings = observer->findings(!threw);
  if (!failure && findings.empty()) return true;
  record_failure(failure, findings);
  return false;
}

void for_each_size(const std::function<void(Size)>& body) {
  for (const Size size : test_sizes()) {
    trial(fmt::format("{}x{} pixels", size.width, size.height), [&] { body(size); });
  }
}

void with_drawn_shape(const std::function<void(Size, int)>& body) {
  const Size size = drawn_size();
  const int channels = drawn_int("channels", 6, 11);
  trial(fmt::format("{}x{} pixels of {} channels", size.width, size.height, channels),
        [&] { body(size, channels); });
}

void require_kernel_does_the_work(const std::function<void()>& body) {
  trial("", body);
  begin("with kernels switched off");
  if (!observer->mute_kernels(true)) return;
  const bool passed = !attempt(body);
  observer->begin_trial();
  if (!passed) return;
  const Failure failure{
      "The result is right even when no kernel runs, so host code is doing the work. "
      "This exercise wants it done by a kernel.",
      {}};
  detail::count_serial_answer();
  // This also ends a graded case, which earns nothing for its right results.
  FAIL((detail::case_has_failed() ? failure.message : record_failure(failure, {})));
}

void mark_wrong_sample(const WrongSample& sample) {
  if (observer != nullptr) observer->record_wrong_sample(sample);
}

void note(const std::string& line) { detail::record(sys::protocol::note, line); }

void fail_at_end(const std::string& message) { deferred_message += message + "\n"; }

void require_call(const std::string& function, const std::string& advice) {
  require(observer->calls(function) != 0, fmt::format("{} is never called. {}", function, advice));
}

void forbid_call(const std::string& function, const std::string& advice) {
  require(observer->calls(function).value_or(0) == 0,
          fmt::format("{} is not the call for this exercise. {}", function, advice));
}

void skip(const std::string& reason) {
  detail::record(sys::protocol::skipped, reason);
  fmt::print(stderr, "skipped: {}\n", reason);
  _exit(2);
}

}  // namespace harness
