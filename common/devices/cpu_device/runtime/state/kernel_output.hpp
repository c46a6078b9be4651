// What kernels have printed. A GPU shows it only when the host waits for the device.
#pragma once

#include <string_view>

namespace cpu_device::detail {

void append_kernel_output(std::string_view text);
void flush_kernel_output();

// For the end of the program: says so if some output was never shown.
void warn_of_unflushed_output();

}  // namespace cpu_device::detail
