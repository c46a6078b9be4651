// Contexts and command queues.
#include "driver.hpp"

#include <fmt/core.h>

#include "objects/platforms.hpp"
#include "objects/quarantine.hpp"
#include "objects/registry.hpp"
#include "objects/timeline.hpp"

using namespace ocl_recorder;

namespace {

using ContextCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

cl_platform_id platform_among(const cl_context_properties* properties) {
  for (; properties && properties[0] != 0; properties += 2) {
    if (properties[0] != CL_CONTEXT_PLATFORM) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenCL passes the handle as an integer
    return reinterpret_cast<cl_platform_id>(properties[1]);
  }
  return nullptr;
}

cl_context make_context(Entry& call, const cl_context_properties* properties, cl_uint device_count,
                        const cl_device_id* devices, ContextCallback notify, void* user_data) {
  if (!devices || device_count == 0) throw Refusal{CL_INVALID_VALUE, "the device list is empty"};
  require_real(platform_among(properties));
  std::string key;
  for (cl_uint i = 0; i < device_count; ++i) {
    if (!devices[i]) throw Refusal{CL_INVALID_DEVICE, "the device is null; was one found?"};
    require_real(devices[i]);
    key += fmt::format("{} ", static_cast<void*>(devices[i]));
  }
  for (const auto* pair = properties; pair && pair[0] != 0; pair += 2) {
    key += fmt::format("{}={} ", pair[0], pair[1]);
  }
  if (notify || user_data) key.clear();

  const auto reused = take_reusable(Kind::context, key);
  cl_context context =
      reused ? static_cast<cl_context>(reused->handle)
             : make(DRIVER(clCreateContext), properties, device_count, devices, notify, user_data);
  track<Context>(call, context).reuse_key = key;
  return context;
}

cl_command_queue track_queue(Entry& call, cl_command_queue queue) {
  call.queue_properties = track<Queue>(call, queue).properties =
      get_info<cl_command_queue_properties>(DRIVER(clGetCommandQueueInfo), queue,
                                            CL_QUEUE_PROPERTIES);
  return queue;
}

}  // namespace

cl_context clCreateContext(const cl_context_properties* properties, cl_uint device_count,
                           const cl_device_id* devices, ContextCallback notify, void* user_data,
                           cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    return make_context(call, properties, device_count, devices, notify, user_data);
  });
}

cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                   ContextCallback notify, void* user_data, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    const std::vector<cl_device_id> devices = visible_devices(platform_among(properties), type);
    return make_context(call, properties, devices.size(), devices.data(), notify, user_data);
  });
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t size, void* value,
                        size_t* size_out) {
  return forward_query<Context>(__func__, context, name, {size, value, size_out});
}

cl_int clSetContextDestructorCallback(cl_context context,
                                      void(CL_CALLBACK* notify)(cl_context, void*),
                                      void* user_data) {
  return enter(__func__, [&](Entry& call) {
    use<Context>(call, context).has_destructor = true;
    require_success(DRIVER(clSetContextDestructorCallback)(context, notify, user_data));
  });
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    require_real(device);
    return track_queue(call, make(DRIVER(clCreateCommandQueue), context, device, properties));
  });
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* properties,
                                                    cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    require_real(device);
    return track_queue(
        call, make(DRIVER(clCreateCommandQueueWithProperties), context, device, properties));
  });
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                             void* value, size_t* size_out) {
  return forward_query<Queue>(__func__, queue, name, {size, value, size_out});
}

cl_int clFlush(cl_command_queue queue) {
  return enter(__func__, [&](Entry& call) {
    call.queue = queue;
    use<Queue>(call, queue);
    require_success(DRIVER(clFlush)(queue));
  });
}

cl_int clFinish(cl_command_queue queue) {
  return enter(__func__, [&](Entry& call) {
    call.queue = queue;
    wait_for(pending_on(use<Queue>(call, queue)));
  });
}
