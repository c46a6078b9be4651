// The platforms and devices that the program gets to see.
#pragma once

#include "opencl.hpp"

#include <vector>

namespace ocl_recorder {

// Both refuse where the list would be empty. A null platform means the first.
std::vector<cl_platform_id> visible_platforms();
std::vector<cl_device_id> visible_devices(cl_platform_id platform, cl_device_type type);

}  // namespace ocl_recorder
