// Finds out whether an answer's threads share its work, from the accesses to memory that each of
// them makes on the CPU device. docs/writing-exercises.md#parallel-work gives the limits.
#pragma once

#include <functional>
#include <harness/trial.hpp>
#include <string>

namespace harness {

// Whether a kernel that boils its input down to a few values, such as a search for a peak, may give
// a thread a whole row or column.
enum class Reductions { are_judged, may_take_lines };

namespace detail {

// A message for the learner, or nothing if the work is shared. It begins new trials of the device.
std::string serial_work(const std::function<void(Size)>& call,
                        Reductions reductions = Reductions::are_judged);

}  // namespace detail
}  // namespace harness
