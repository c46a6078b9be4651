// Races between streams, and between the host and work that it has not waited for.
#pragma once

#include "access.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {

// `work` is about to join `stream`, whose tail is up to date.
void check_stream_races(const Stream& stream, const Work& work);

void pending_work_changed();

// For host code's access to memory that the device can use as well.
void check_host_race(const Access& access, const Allocation& allocation);

// A copy from pageable memory reads it during the call, whatever its stream has still to do.
void check_staging(const Ranges& source);

// Runs a stream's host function, and notes what it touches.
Footprint footprint_of(Action function);
bool is_in_host_function();

}  // namespace cpu_device::detail
