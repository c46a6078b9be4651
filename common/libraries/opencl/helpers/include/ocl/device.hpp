// Finds a device to run on.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <ocl/error.hpp>
#include <string>
#include <vector>

namespace ocl {
namespace detail {

inline std::vector<cl_platform_id> platforms() {
  cl_uint count = 0;
  CL_CHECK(clGetPlatformIDs(0, nullptr, &count));
  std::vector<cl_platform_id> found(count);
  if (count > 0) CL_CHECK(clGetPlatformIDs(count, found.data(), nullptr));
  return found;
}

// Null when there is none. A platform that fails is passed over: one vendor's broken driver
// should not hide another's working device.
inline cl_device_id first_device(const std::vector<cl_platform_id>& among, cl_device_type type) {
  for (cl_platform_id platform : among) {
    cl_device_id device = nullptr;
    if (clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS) return device;
  }
  return nullptr;
}

}  // namespace detail

// The first GPU on any platform, else the first device of any kind. Throws when there is none.
inline cl_device_id choose_device() {
  const std::vector<cl_platform_id> platforms = detail::platforms();
  if (cl_device_id gpu = detail::first_device(platforms, CL_DEVICE_TYPE_GPU)) return gpu;
  if (cl_device_id other = detail::first_device(platforms, CL_DEVICE_TYPE_ALL)) return other;
  throw Error(CL_DEVICE_NOT_FOUND, "choosing a device", "No OpenCL platform has a device.");
}

inline std::string device_name(cl_device_id device) {
  std::size_t size_bytes = 0;
  CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, 0, nullptr, &size_bytes));
  std::vector<char> name(size_bytes);  // the size counts the closing '\0'
  CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, size_bytes, name.data(), nullptr));
  return name.data();
}

}  // namespace ocl
