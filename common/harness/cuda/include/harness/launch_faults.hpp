// For require_sound_launches, on the CPU device.
#pragma once

#include <harness/trial.hpp>

namespace harness::detail {

// A sentence for the learner, or nothing. It begins the CPU device's trial afresh.
std::string launch_fault(const std::function<void(Size)>& call);

}  // namespace harness::detail
