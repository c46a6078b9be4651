// A kernel runs during its launch, so one that waits for the host or for later work never ends.
#pragma once

#include <cstdint>

namespace cpu_device::detail {

// A warp that has polled one address this often in a row calls check_long_wait(), and again after
// each further so many.
constexpr unsigned polls_of_a_long_wait = 16384;

// After some seconds it ends the program if the flag is in host memory, and otherwise warns.
void check_long_wait(std::uintptr_t address);

}  // namespace cpu_device::detail
