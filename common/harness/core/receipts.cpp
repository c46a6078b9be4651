#include "receipts.hpp"

#include <cxxabi.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <harness/trial.hpp>
#include <sys/text.hpp>
#include <typeinfo>
#include <utility>

#include "records.hpp"

namespace harness::detail {
namespace {

struct CaseTally {
  int result_trials = 0;
  int right_trials = 0;
  bool has_error_trial = false;
  bool has_failed = false;
  bool is_serial = false;
};

bool has_tickets = false;
CaseTally tally;
bool expects_error = false;
std::atomic<bool> test_caught_exception = false;

}  // namespace

std::optional<std::vector<Ticket>> take_tickets() {
  const char* pipe = std::getenv(sys::protocol::tickets_variable);
  if (pipe == nullptr) return std::nullopt;
  has_tickets = true;
  std::string text(1 << 16, '\0');  // all that a pipe holds
  text.resize(std::max<ssize_t>(read(std::atoi(pipe), text.data(), text.size()), 0));
  std::vector<Ticket> tickets;
  for (const std::string& line : sys::split(text, '\n')) {
    tickets.push_back({line.substr(0, line.find(' ')), line.substr(line.find(' ') + 1)});
  }
  return tickets;
}

bool is_grading() { return has_tickets; }
bool case_has_failed() { return tally.has_failed; }

void expect_error() { expects_error = true; }

void begin_counted_trial() {
  expects_error = false;
  test_caught_exception = false;
}

void end_counted_trial(bool passed, bool results_are_right) {
  tally.has_failed |= !passed;
  if (expects_error || (results_are_right && test_caught_exception)) {
    tally.has_error_trial = true;
  } else {
    ++tally.result_trials;
    tally.right_trials += static_cast<int>(results_are_right);
  }
}

void count_serial_answer() { tally.is_serial = true; }

bool end_graded_case(const Ticket& ticket, bool reached_its_end) {
  namespace protocol = sys::protocol;
  const CaseTally ended = std::exchange(tally, {});
  const bool passed = reached_its_end && !ended.has_failed;
  const bool saw_error = ended.has_error_trial || expects_error || test_caught_exception;
  begin_counted_trial();  // a case need not have a trial
  int outcome = 0;
  if (ended.is_serial) {
    outcome = protocol::serial_case_failed;
  } else if (saw_error && ended.result_trials == 0) {
    outcome = passed ? protocol::error_case_passed : protocol::error_case_failed;
  } else if (passed) {
    outcome = protocol::result_case_passed;
  } else if (reached_its_end && ended.result_trials > 0) {
    outcome = protocol::right_result_steps * ended.right_trials / ended.result_trials;
    if (outcome == 0 && ended.right_trials > 0) outcome = 1;
  }
  record(protocol::receipt,
         ticket.receipts.substr(outcome * protocol::receipt_letters, protocol::receipt_letters));
  return passed;
}

}  // namespace harness::detail

// Test modules are linked so that each of their catch blocks begins here. That finds the trials
// which check an error with try and catch of their own.
extern "C" void* __wrap___cxa_begin_catch(void* exception) noexcept {
  void* caught = abi::__cxa_begin_catch(exception);
  const std::type_info* type = abi::__cxa_current_exception_type();
  if (type != nullptr && *type != typeid(harness::Failure)) {
    harness::detail::test_caught_exception = true;
  }
  return caught;
}
