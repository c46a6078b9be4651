// Runs another program, with no shell in between.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace sys {

enum class Output {
  capture,         // standard output and error go to Outcome::output; standard input is empty
  capture_stdout,  // standard output goes there; standard error is ours, and so is Ctrl-C
  inherit,         // all three streams are ours
  to_stderr,       // as inherit, but our standard output stays clean
};

struct Command {
  explicit Command(std::vector<std::string> words, Output where = Output::capture)
      : argv(std::move(words)), output(where) {}

  std::vector<std::string> argv;
  Output output;
  std::string directory;                           // empty: ours
  std::map<std::string, std::string> environment;  // added to ours

  // Limits apply to captured commands; 0 means none.
  int time_limit_seconds = 0;
  std::size_t memory_limit_bytes = 0;        // resident
  std::size_t output_limit_bytes = 4 << 20;  // the rest is read and dropped
};

struct Outcome {
  enum class End { exited, signalled, timed_out, out_of_memory };

  End end = End::exited;
  int code = 0;  // the exit status or the signal; 127 when the program could not be started
  std::string output;
  std::size_t peak_resident_bytes = 0;  // of the program, or of its largest child

  bool ok() const { return end == End::exited && code == 0; }
};

// The program dies with us, and a captured one takes its own children along when it ends.
Outcome run(const Command& command);

struct Cancelled {};

// While it exists, run() on this thread keeps asking `is_unwanted` about a captured program. Once
// the answer is yes, it kills the program and throws Cancelled.
class Cancellation {
 public:
  explicit Cancellation(std::function<bool()> is_unwanted);
  ~Cancellation();
  Cancellation(const Cancellation&) = delete;
  Cancellation& operator=(const Cancellation&) = delete;
};

}  // namespace sys
