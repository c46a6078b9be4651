// Commands that share memory while nothing says which goes first.
#pragma once

#include "objects/timeline.hpp"

namespace ocl_recorder {

// Compares a command that is about to join the pending ones with each of them.
void report_races(const Command& command);

}  // namespace ocl_recorder
