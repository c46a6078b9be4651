// Grading: how a test case ended, and the secret receipt that proves it. sys/protocol.hpp has the
// format of the tickets.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace harness::detail {

struct Ticket {
  std::string receipts;
  std::string case_name;
};

// Empties the grader's pipe. Without a grader there are no tickets.
std::optional<std::vector<Ticket>> take_tickets();

// When grading, a case goes on after a failed trial, so that its other trials can earn credit.
bool is_grading();
bool case_has_failed();

void begin_counted_trial();
void end_counted_trial(bool passed, bool results_are_right);
void count_serial_answer();

// Records the receipt that the case has earned, and returns whether it has passed.
bool end_graded_case(const Ticket& ticket, bool reached_its_end);

}  // namespace harness::detail
