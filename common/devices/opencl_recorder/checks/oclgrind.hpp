// Running on Oclgrind's simulated device. The runner sets that up, and reads Oclgrind's log.
#pragma once

#include <array>
#include <cstddef>

namespace ocl_recorder {

// The library that WORKBOOK_OCLGRIND_RUNTIME names to stand in for the loader, or null.
const char* oclgrind_runtime();

// For a launch that leaves the local size open. Oclgrind's own choice is groups of one work-item,
// in which nothing can race for local memory or miss a barrier.
std::array<std::size_t, 3> local_size_for_oclgrind(std::size_t global_width);

// Ends the process once Oclgrind has logged anything. That leaves the trial at fault as the last
// one begun, and keeps a later context from starting the log afresh.
void exit_if_oclgrind_logged();

}  // namespace ocl_recorder
