// Tells trouble with the machine from a mistake in an answer. After a step has failed, the machine
// is asked for what that step needs. If it cannot give that, the failure says nothing about the
// answer.
#pragma once

#include <sys/process.hpp>

#include "basics.hpp"

namespace runner {

// Ends a command with status 2 before it has changed any progress.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void throw_if_machine_problem(const std::string& problem) {
  if (!problem.empty()) throw MachineError(problem);
}

// Each of these returns the cause and its remedy, or nothing if the machine is not at fault.

// After a compiler or linker that writes to `folder` has failed.
std::string machine_problem_of_build(const sys::Outcome& outcome, const fs::path& folder);

// After tests, or another program that uses a device and writes to `folder`, have failed.
std::string machine_problem_of_run(const sys::Outcome& outcome, const fs::path& folder, Api api);

// After the runner itself has been refused something.
std::string machine_problem_of(const std::exception& error);

}  // namespace runner
