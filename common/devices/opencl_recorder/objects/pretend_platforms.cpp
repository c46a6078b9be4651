// Platforms and devices that exist only to be listed and asked about.
#include "platforms.hpp"

#include <map>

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

struct PretendState {
  std::map<const void*, std::unique_ptr<PretendHandle>> handles;
  std::optional<std::vector<cl_platform_id>> platforms;
};

PretendState& pretend_state() {
  static auto* state = new PretendState;
  return *state;
}

PretendHandle& pretend_handle(const void* handle) { return *pretend_state().handles.at(handle); }

template <class Handle>
Handle add_pretend_handle(const PretendHandle& record) {
  auto made = std::make_unique<PretendHandle>(record);
  void* handle = made.get();
  pretend_state().handles[handle] = std::move(made);
  return static_cast<Handle>(handle);
}

}  // namespace

void start_pretending(const std::vector<PretendPlatform>& platforms) {
  std::vector<cl_platform_id> handles;
  for (const PretendPlatform& platform : platforms) {
    const auto handle = add_pretend_handle<cl_platform_id>({platform.name, 0, nullptr, {}});
    for (const PretendDevice& device : platform.devices) {
      pretend_handle(handle).devices.push_back(
          add_pretend_handle<cl_device_id>({device.name, device.type, handle, {}}));
    }
    handles.push_back(handle);
  }
  pretend_state().platforms = handles;
}

void stop_pretending() { pretend_state().platforms.reset(); }

std::optional<std::vector<cl_platform_id>> pretended_platforms() {
  return pretend_state().platforms;
}

bool is_pretended(const void* platform_or_device) {
  return pretend_state().handles.count(platform_or_device) > 0;
}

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
  switch (name) {
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
      return reply.give_text(pretend_handle(platform).name);
    case CL_PLATFORM_VERSION:
      return reply.give_text("OpenCL 1.2 pretend");
    case CL_PLATFORM_PROFILE:
      return reply.give_text("FULL_PROFILE");
    case CL_PLATFORM_EXTENSIONS:
      return reply.give_text("cl_khr_icd");
    default:
      throw Refusal{CL_INVALID_VALUE, "a platform of OpenCL 1.2 has no such property"};
  }
}

void answer_for_pretended(cl_device_id device, cl_device_info name, const Reply& reply) {
  const PretendHandle& record = pretend_handle(device);
  switch (name) {
    case CL_DEVICE_NAME:
      return reply.give_text(record.name);
    case CL_DEVICE_TYPE:
      return reply.give(record.type);
    case CL_DEVICE_PLATFORM:
      return reply.give(record.platform);
    case CL_DEVICE_VENDOR:
      return reply.give_text(pretend_handle(record.platform).name);
    case CL_DEVICE_VERSION:
      return reply.give_text("OpenCL 1.2 pretend");
    case CL_DEVICE_OPENCL_C_VERSION:
      return reply.give_text("OpenCL C 1.2 pretend");
    case CL_DRIVER_VERSION:
      return reply.give_text("1.0");
    case CL_DEVICE_PROFILE:
      return reply.give_text("FULL_PROFILE");
    case CL_DEVICE_EXTENSIONS:
      return reply.give_text("cl_khr_byte_addressable_store");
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
