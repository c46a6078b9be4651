// What the runtime knows of cuFFT's plans.
#pragma once

#include "core/call.hpp"

namespace cpu_device::detail {

// By their cufftHandle. The rest of a plan is with cuFFT.
std::map<int, Origin>& live_plans();

}  // namespace cpu_device::detail
