// Where cuFFT's plans, and graphs, came from. The rest of each is with the code that runs it.
#pragma once

#include "core/call.hpp"

namespace cpu_device::detail {

std::map<int, Origin>& live_plans();
std::map<cudaGraph_t, Origin>& live_graphs();
std::map<cudaGraphExec_t, Origin>& live_executables();

}  // namespace cpu_device::detail
