// Platforms and devices that exist only to be listed and asked about.
#include "platforms.hpp"

#include <map>

#include "trial.hpp"

namespace ocl_recorder {
namespace {

// A platform or a device. Its address is its handle, and it is never freed: a program may keep
// handles for as long as it likes.
struct PretendHandle {
  std::string name;
  cl_device_type type = 0;
  cl_platform_id platform = nullptr;
  std::vector<cl_device_id> devices;
};

auto& pretend_handles = *new std::map<const void*, std::unique_ptr<PretendHandle>>;

PretendHandle& pretend_handle(const void* handle) { return *pretend_handles.at(handle); }

template <class Handle>
Handle add_pretend_handle(const PretendHandle& record) {
  auto made = std::make_unique<PretendHandle>(record);
  void* handle = made.get();
  pretend_handles[handle] = std::move(made);
  return static_cast<Handle>(handle);
}

}  // namespace

void pretend_platforms(const std::vector<PretendPlatform>& platforms) {
  const std::lock_guard lock(state_mutex());
  std::vector<cl_platform_id>& handles = trial().pretended_platforms.emplace();
  for (const PretendPlatform& platform : platforms) {
    const auto handle = add_pretend_handle<cl_platform_id>({platform.name, 0, nullptr, {}});
    for (const PretendDevice& device : platform.devices) {
      pretend_handle(handle).devices.push_back(
          add_pretend_handle<cl_device_id>({device.name, device.type, handle, {}}));
    }
    handles.push_back(handle);
  }
}

bool is_pretended(const void* handle) { return pretend_handles.count(handle) > 0; }

std::vector<cl_device_id> pretended_devices(cl_platform_id platform, cl_device_type type) {
  std::vector<cl_device_id> found;
  const std::vector<cl_device_id>& devices = pretend_handle(platform).devices;
  for (cl_device_id device : devices) {
    const bool is_default = device == devices.front() && (type & CL_DEVICE_TYPE_DEFAULT);
    if (is_default || (pretend_handle(device).type & type)) found.push_back(device);
  }
  return found;
}

void answer_for_pretended(cl_platform_id platform, cl_platform_info name, const Reply& reply) {
  const std::map<cl_platform_info, std::string> texts = {
      {CL_PLATFORM_NAME, pretend_handle(platform).name},
      {CL_PLATFORM_VENDOR, pretend_handle(platform).name},
      {CL_PLATFORM_VERSION, "OpenCL 1.2 pretend"},
      {CL_PLATFORM_PROFILE, "FULL_PROFILE"},
      {CL_PLATFORM_EXTENSIONS, "cl_khr_icd"}};
  if (texts.count(name) > 0) return reply.give_text(texts.at(name));
  throw Refusal{CL_INVALID_VALUE, "a platform of OpenCL 1.2 has no such property"};
}

void answer_for_pretended(cl_device_id device, cl_device_info name, const Reply& reply) {
  const PretendHandle& record = pretend_handle(device);
  const std::map<cl_device_info, std::string> texts = {
      {CL_DEVICE_NAME, record.name},
      {CL_DEVICE_VERSION, "OpenCL 1.2 pretend"},
      {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 pretend"},
      {CL_DRIVER_VERSION, "1.0"},
      {CL_DEVICE_PROFILE, "FULL_PROFILE"},
      {CL_DEVICE_EXTENSIONS, "cl_khr_byte_addressable_store"}};
  if (texts.count(name) > 0) return reply.give_text(texts.at(name));
  switch (name) {
    case CL_DEVICE_TYPE:
      return reply.give(record.type);
    case CL_DEVICE_PLATFORM:
      return reply.give(record.platform);
    case CL_DEVICE_VENDOR:
      return reply.give_text(pretend_handle(record.platform).name);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_IMAGE_SUPPORT:
      return reply.give<cl_bool>(CL_TRUE);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return reply.give<cl_uint>(8);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
      return reply.give<cl_uint>(1000);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return reply.give<std::size_t>(256);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return reply.give<cl_ulong>(cl_ulong{1} << 30);
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return reply.give<cl_ulong>(cl_ulong{32} << 10);
    default:
      throw Refusal{CL_INVALID_VALUE, "the test's pretend device does not have this property"};
  }
}

void require_real(cl_platform_id platform) {
  if (!is_pretended(platform)) return;
  throw Refusal{CL_INVALID_PLATFORM, "the test's pretend platforms can only be asked about"};
}

void require_real(cl_device_id device) {
  if (!is_pretended(device)) return;
  throw Refusal{CL_INVALID_DEVICE, "the test's pretend devices can only be asked about"};
}

}  // namespace ocl_recorder
