// What exercise-host and the runner agree on.
#pragma once

namespace sys::protocol {

constexpr const char* seed_variable = "WORKBOOK_SEED";

// The processor time that one trial may take.
constexpr const char* time_limit_variable = "WORKBOOK_TIME_LIMIT";
constexpr int default_time_limit_seconds = 10;

// The folder for the records and pictures. Without it, Catch2's own output is all there is.
constexpr const char* folder_variable = "WORKBOOK_RECORDS";
constexpr const char* records_file = "records";

// If it is set, an answer that passes every test case is then run on the scene for its picture.
constexpr const char* picture_variable = "WORKBOOK_PICTURE";

// The title of a finding that is no mistake of the answer's, but trouble with the machine.
constexpr const char* checks_cannot_run = "the checks of OpenCL cannot run";

// For grading: the number of a pipe that holds a line "RECEIPTS NAME" for each test case to run. It
// is emptied before the answer is loaded, so the answer cannot record a receipt by itself.
constexpr const char* tickets_variable = "WORKBOOK_TICKETS";

// RECEIPTS is a secret for each way that the case can end, in this order. Those from 0 to
// right_result_steps are for a failed result case, by the share of its trials with right results.
// classroom/marks/tickets.py has the same table.
constexpr unsigned long receipt_letters = 16;
constexpr int right_result_steps = 8;
enum CaseOutcome {
  result_case_passed = right_result_steps + 1,
  error_case_passed,
  error_case_failed,
  serial_case_failed  // the host or a few threads did the work
};

// A record is one of these letters, its text, and a zero byte. Each is written as it happens, so
// the records survive whatever the answer does to the process.
enum Kind : char {
  trial = 'T',      // the test case and the trial that begin now
  failure = 'F',    // the message for the learner
  slow = 'W',       // that failure is only of speed: the results were right
  note = 'N',       // a line to show with a pass
  picture = 'P',    // NAME, saved as NAME.png
  caption = 'H',    // of the last picture, if that is a figure of a pass
  legend = 'L',     // the same: how to read it
  scene = 'Z',      // every test case has passed, and the run for the picture begins
  skipped = 'S',    // the reason
  frame = 'A',      // where the answer was when it crashed or exited: an offset, in hexadecimal
  test_case = 'C',  // with tickets: "FILE NAME" of each case that there is
  receipt = 'R',    // with tickets: that of a case that has ended
  finished = 'E',   // every test case has had its turn
};

}  // namespace sys::protocol
