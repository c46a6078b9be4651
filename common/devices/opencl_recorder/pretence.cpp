#include "pretence.hpp"

#include <map>

namespace ocl_recorder {
namespace {

// A platform or a device. Its address is its handle, and it is never freed: a program may keep
// handles for as long as it likes.
struct Prop {
  std::string name;
  cl_device_type type = 0;
  cl_platform_id platform = nullptr;
  std::vector<cl_device_id> devices;
};

struct Pretence {
  std::map<const void*, std::unique_ptr<Prop>> props;
  std::optional<std::vector<cl_platform_id>> platforms;
};

Pretence& pretence() {
  static auto* state = new Pretence;
  return *state;
}

Prop& prop(const void* handle) { return *pretence().props.at(handle); }

template <class Handle>
Handle add_prop(const Prop& facts) {
  auto made = std::make_unique<Prop>(facts);
  void* handle = made.get();
  pretence().props[handle] = std::move(made);
  return static_cast<Handle>(handle);
}

}  // namespace

void start_pretending(const std::vector<PretendPlatform>& platforms) {
  std::vector<cl_platform_id> handles;
  for (const PretendPlatform& platform : platforms) {
    const auto handle = add_prop<cl_platform_id>({platform.name, 0, nullptr, {}});
    for (const PretendDevice& device : platform.devices) {
      prop(handle).devices.push_back(
          add_prop<cl_device_id>({device.name, device.type, handle, {}}));
    }
    handles.push_back(handle);
  }
  pretence().platforms = handles;
}

void stop_pretending() { pretence().platforms.reset(); }

std::optional<std::vector<cl_platform_id>> pretended_platforms() { return pretence().platforms; }

bool is_pretended(const void* platform_or_device) {
  return pretence().props.count(platform_or_device) > 0;
}

std::vector<cl_device_id> pretended_devices(cl_platform_id platform, cl_device_type type) {
  std::vector<cl_device_id> found;
  const std::vector<cl_device_id>& devices = prop(platform).devices;
  for (cl_device_id device : devices) {
    const bool is_default = device == devices.front() && (type & CL_DEVICE_TYPE_DEFAULT);
    if (is_default || (prop(device).type & type)) found.push_back(device);
  }
  return found;
}

void answer_for_pretended(cl_platform_id platform, cl_platform_info name, const Reply& reply) {
  switch (name) {
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
      return reply.give_text(prop(platform).name);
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
  const Prop& facts = prop(device);
  switch (name) {
    case CL_DEVICE_NAME:
      return reply.give_text(facts.name);
    case CL_DEVICE_TYPE:
      return reply.give(facts.type);
    case CL_DEVICE_PLATFORM:
      return reply.give(facts.platform);
    case CL_DEVICE_VENDOR:
      return reply.give_text(prop(facts.platform).name);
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
