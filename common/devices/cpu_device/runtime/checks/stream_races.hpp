// Races between streams, and between the host and work that it has not waited for.
#pragma once

#include "access.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {

// `start` is all that comes before `work` in `stream`.
void check_stream_races(const Stream& stream, const Moment& start, const Work& work);

// For host code's access to memory that the device can use as well.
void check_host_race(const Access& access, const Allocation& allocation);

// A plain read of what a kernel updates is no race if the host goes on to update it atomically, as
// a loop around a compare-and-swap does. So such reads are reported at the end.
void report_reads_beside_atomics();
void forget_reads_beside_atomics();

// A copy from pageable memory reads it during the call, whatever its stream has still to do.
void check_staging(const Ranges& source);

// Some work that passes the test and that this thread does not know to be over, in words: "the
// kernel blur (line 12) in stream 1".
std::optional<std::string> find_pending_work(const std::function<bool(const Work&)>& test);

}  // namespace cpu_device::detail
