// The platforms and devices that the program gets to see.
#include "platforms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ocl/error_name.hpp>

#include "trial.hpp"

namespace ocl_recorder {
namespace {

std::string device_setting() {
  const char* setting = std::getenv("WORKBOOK_OPENCL_DEVICE");
  return setting ? setting : "";
}

cl_device_type allowed_type() {
  const std::string setting = device_setting();
  if (setting.empty()) return CL_DEVICE_TYPE_ALL;
  if (setting == "cpu") return CL_DEVICE_TYPE_CPU;
  if (setting == "gpu") return CL_DEVICE_TYPE_GPU;
  throw Refusal{ocl::detail::platform_not_found,
                fmt::format("WORKBOOK_OPENCL_DEVICE is \"{}\", and must be cpu or gpu", setting)};
}

std::vector<cl_device_id> driver_devices(cl_platform_id platform, cl_device_type type) {
  cl_uint count = 0;
  if (DRIVER(clGetDeviceIDs)(platform, type, 0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<cl_device_id> devices(count);
  if (DRIVER(clGetDeviceIDs)(platform, type, count, devices.data(), nullptr) != CL_SUCCESS)
    return {};
  return devices;
}

std::vector<cl_device_id> allowed_devices(cl_platform_id platform, cl_device_type type) {
  const cl_device_type allowed = allowed_type();
  if (allowed == CL_DEVICE_TYPE_ALL) return driver_devices(platform, type);
  std::vector<cl_device_id> devices = driver_devices(platform, allowed);
  if (type & allowed) return devices;
  // The platform's own default may be hidden.
  devices.resize((type & CL_DEVICE_TYPE_DEFAULT) && !devices.empty() ? 1 : 0);
  return devices;
}

}  // namespace

std::vector<cl_platform_id> visible_platforms() {
  if (const auto& pretended = trial().pretended_platforms) {
    if (pretended->empty()) throw Refusal{ocl::detail::platform_not_found, ""};
    return *pretended;
  }
  const bool hiding = allowed_type() != CL_DEVICE_TYPE_ALL;
  cl_uint count = 0;
  require_success(DRIVER(clGetPlatformIDs)(0, nullptr, &count));
  if (count == 0) throw Refusal{ocl::detail::platform_not_found, ""};
  std::vector<cl_platform_id> all(count);
  require_success(DRIVER(clGetPlatformIDs)(count, all.data(), nullptr));

  std::vector<cl_platform_id> visible;
  for (cl_platform_id platform : all) {
    if (!hiding || !allowed_devices(platform, CL_DEVICE_TYPE_ALL).empty()) {
      visible.push_back(platform);
    }
  }
  if (visible.empty()) {
    throw Refusal{ocl::detail::platform_not_found,
                  fmt::format("no OpenCL platform has the {} that WORKBOOK_OPENCL_DEVICE asks for",
                              device_setting())};
  }
  return visible;
}

std::vector<cl_device_id> visible_devices(cl_platform_id platform, cl_device_type type) {
  const std::vector<cl_platform_id> platforms = visible_platforms();
  if (!platform) platform = platforms.front();
  if (std::find(platforms.begin(), platforms.end(), platform) == platforms.end()) {
    throw Refusal{CL_INVALID_PLATFORM, "that platform is not one that clGetPlatformIDs lists"};
  }
  constexpr cl_device_type every_type = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                        CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR |
                                        CL_DEVICE_TYPE_CUSTOM;
  if (!(type & every_type)) {
    throw Refusal{CL_INVALID_DEVICE_TYPE, fmt::format("{} is no CL_DEVICE_TYPE_...", type)};
  }
  std::vector<cl_device_id> devices =
      is_pretended(platform) ? pretended_devices(platform, type) : allowed_devices(platform, type);
  if (devices.empty()) throw Refusal{CL_DEVICE_NOT_FOUND, ""};
  return devices;
}

}  // namespace ocl_recorder
