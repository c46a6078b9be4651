// The way to the real OpenCL loader.
#pragma once

#include "opencl.hpp"

// The real loader's function of that name: DRIVER(clFlush)(queue).
#define DRIVER(function) \
  reinterpret_cast<decltype(&(function))>(::ocl_recorder::driver_function(#function))

namespace ocl_recorder {

// Opens the loader on first use. Throws a Refusal if that fails, or if it lacks the function.
void* driver_function(const char* name);

}  // namespace ocl_recorder
