// The C library as a kernel sees it: printf is buffered, assert is a fault, and there is no heap.
#pragma once

namespace cpu_device::detail {

// Prints what kernels have printed. A GPU does that only when the host waits for it.
void flush_kernel_output();

// For the end of the program: says so if some output was never shown.
void warn_of_unflushed_output();

}  // namespace cpu_device::detail
