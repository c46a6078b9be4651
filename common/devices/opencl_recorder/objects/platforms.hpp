// The platforms and devices that the program gets to see: the machine's, or those that a test
// has it pretend to have.
#pragma once

#include <vector>

#include "query.hpp"

namespace ocl_recorder {

// Both refuse where the list would be empty. A null platform means the first.
std::vector<cl_platform_id> visible_platforms();
std::vector<cl_device_id> visible_devices(cl_platform_id platform, cl_device_type type);

bool is_pretended(const void* handle);  // of a platform or a device

// These take pretended handles only.
std::vector<cl_device_id> pretended_devices(cl_platform_id platform, cl_device_type type);
void answer_for_pretended(cl_platform_id platform, cl_platform_info name, const Reply& reply);
void answer_for_pretended(cl_device_id device, cl_device_info name, const Reply& reply);

// Keeps a pretended handle away from the driver, which would crash on it.
void require_real(cl_platform_id platform);
void require_real(cl_device_id device);

}  // namespace ocl_recorder
