// Puts work into a stream, and waits for it.
#pragma once

#include "state/timeline.hpp"

namespace cpu_device::detail {

// Reports conflicts with work that nothing orders before it.
void submit(Stream& stream, Work work);

// For work that takes no time and is not counted.
void add_pending(Stream& stream, Work work);

// These also print what kernels printed, and let a kernel's fault come to light.
void wait_for(const Moment& moment);
void wait_for_device();

// For a query: refuses with cudaErrorNotReady unless the moment has come. The first query about
// recent work always does, because a program must not count on being lucky.
void require_over(const Moment& moment, Moment& last_queried);

// Treats all work as over, without a word.
void forget_pending_work();

}  // namespace cpu_device::detail
