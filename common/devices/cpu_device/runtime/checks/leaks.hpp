// What a program made and never gave back.
#pragma once

#include "core/call.hpp"

namespace cpu_device::detail {

void report_leaks();

// What is alive now will never count as a leak.
void exempt_existing_from_leak_check();

}  // namespace cpu_device::detail
