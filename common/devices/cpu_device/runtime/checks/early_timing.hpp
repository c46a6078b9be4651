// The time between events that the host has not waited for.
#pragma once

#include "state/events.hpp"

namespace cpu_device::detail {

// Whether cudaEventElapsedTime is to answer cudaErrorNotReady, whatever the clock says: it does the
// first time that it is asked without a wait. That is a finding unless the program asks again
// until it has the time, which note_time_delivered() is told.
bool is_timed_too_early(const Event& start, const Event& end);
void note_time_delivered(const Event& end);

void report_early_timings();
void forget_early_timings();

}  // namespace cpu_device::detail
