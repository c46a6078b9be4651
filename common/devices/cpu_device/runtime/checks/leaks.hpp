// What a program made and never gave back.
#pragma once

#include "api.hpp"

namespace cpu_device::detail {

// By their cufftHandle. The rest of a plan is with cuFFT.
std::map<int, Origin>& live_plans();

void report_leaks();

// What is alive now will never count as a leak.
void exempt_existing_from_leak_check();

// Destroys every allocation, stream, event, texture and plan, as cudaDeviceReset does.
void destroy_everything();

}  // namespace cpu_device::detail
