// Finds out whether an answer's threads share its work, from the accesses to memory that each of
// them makes on the CPU device. docs/writing-exercises.md#parallel-work gives the limits.
#pragma once

#include <functional>
#include <harness/trial.hpp>
#include <string>

namespace harness::detail {

// A message for the learner, or nothing if the work is shared. It begins new trials of the device.
std::string serial_work(const std::function<void(Size)>& call);

}  // namespace harness::detail
