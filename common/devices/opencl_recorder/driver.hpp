// The whole OpenCL C API, marked for export, and the way to the real loader. Include it before any
// other OpenCL header.
#pragma once

// The book keeps to OpenCL 1.2, but a libOpenCL has to offer every version.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

// The real loader's function of that name: DRIVER(clFlush)(queue).
#define DRIVER(function) \
  reinterpret_cast<decltype(&(function))>(::ocl_recorder::driver_function(#function))

namespace ocl_recorder {

// Opens the loader on first use. Throws a Refusal if that fails, or if it lacks the function.
void* driver_function(const char* name);

}  // namespace ocl_recorder
