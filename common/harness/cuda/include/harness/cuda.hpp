// For tests of CUDA exercises. Only the CPU device sees calls and can inject faults; a test case
// that needs <cpu_device/inspect.hpp> stands inside #ifdef WORKBOOK_CPU_DEVICE.
#pragma once

#include <cuda_runtime.h>

#include <harness/device_image.hpp>
#include <harness/harness.hpp>

#ifdef WORKBOOK_CPU_DEVICE
#include <cpu_device/inspect.hpp>
#endif

namespace harness::detail {

bool observe_cuda();
inline const bool cuda_is_observed = observe_cuda();

}  // namespace harness::detail
