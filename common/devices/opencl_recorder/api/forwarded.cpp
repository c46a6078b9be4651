// Functions that the recorder notes, checks the handles of, and otherwise leaves to the driver.
#include "driver.hpp"

#include "objects/platforms.hpp"
#include "objects/registry.hpp"

using namespace ocl_recorder;

namespace {

template <class Value>
void check_handle(const Entry&, Value) {}
void check_handle(const Entry&, cl_platform_id platform) { require_real(platform); }
void check_handle(const Entry&, cl_device_id device) { require_real(device); }
void check_handle(const Entry& call, cl_context context) { use<Context>(call, context); }
void check_handle(const Entry& call, cl_command_queue queue) { use<Queue>(call, queue); }
void check_handle(const Entry& call, cl_mem memory) { use<Memory>(call, memory); }
void check_handle(const Entry& call, cl_program program) { use<Program>(call, program); }
void check_handle(const Entry& call, cl_kernel kernel) { use<Kernel>(call, kernel); }

template <class Function, class... Args>
cl_int forward_call(const char* name, Args... args) {
  return enter(name, [&](Entry& call) {
    (check_handle(call, args), ...);
    require_success(reinterpret_cast<Function>(driver_function(name))(args...));
  });
}

}  // namespace

#define FORWARD(function, ...) forward_call<decltype(&(function))>(#function, __VA_ARGS__)

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property* properties,
                          cl_uint capacity, cl_device_id* devices, cl_uint* count_out) {
  return FORWARD(clCreateSubDevices, device, properties, capacity, devices, count_out);
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue queue) {
  return FORWARD(clSetDefaultDeviceCommandQueue, context, device, queue);
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong* device_time, cl_ulong* host_time) {
  return FORWARD(clGetDeviceAndHostTimer, device, device_time, host_time);
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong* host_time) {
  return FORWARD(clGetHostTimer, device, host_time);
}

cl_int clSetCommandQueueProperty(cl_command_queue queue, cl_command_queue_properties properties,
                                 cl_bool enable, cl_command_queue_properties* old_properties) {
  return FORWARD(clSetCommandQueueProperty, queue, properties, enable, old_properties);
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint capacity, cl_image_format* formats, cl_uint* count_out) {
  return FORWARD(clGetSupportedImageFormats, context, flags, type, capacity, formats, count_out);
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info name, size_t size, void* value, size_t* size_out) {
  return FORWARD(clGetPipeInfo, pipe, name, size, value, size_out);
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint id, size_t size,
                                          const void* value) {
  return FORWARD(clSetProgramSpecializationConstant, program, id, size, value);
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return FORWARD(clUnloadPlatformCompiler, platform);
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                           const void* value) {
  return FORWARD(clSetKernelExecInfo, kernel, name, size, value);
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size,
                          void* value, size_t* size_out) {
  return FORWARD(clGetKernelArgInfo, kernel, index, name, size, value, size_out);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void* value,
                                size_t* size_out) {
  return FORWARD(clGetKernelWorkGroupInfo, kernel, device, name, size, value, size_out);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name,
                               size_t input_size, const void* input, size_t size, void* value,
                               size_t* size_out) {
  return FORWARD(clGetKernelSubGroupInfo, kernel, device, name, input_size, input, size, value,
                 size_out);
}

cl_int clUnloadCompiler() { return forward_call<decltype(&clUnloadCompiler)>(__func__); }

cl_int clSetProgramReleaseCallback(cl_program program, void(CL_CALLBACK* notify)(cl_program, void*),
                                   void* user_data) {
  return enter(__func__, [&](Entry& call) {
    use<Program>(call, program).has_destructor = true;
    require_success(DRIVER(clSetProgramReleaseCallback)(program, notify, user_data));
  });
}

cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_size, cl_uint packets,
                    const cl_pipe_properties* properties, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    cl_mem handle = make(DRIVER(clCreatePipe), context, flags, packet_size, packets, properties);
    auto& pipe = track<Memory>(call, handle);
    call.flags = pipe.flags = flags;
    call.memory_type = pipe.memory_type = CL_MEM_OBJECT_PIPE;
    return handle;
  });
}

void* clGetExtensionFunctionAddress(const char* name) {
  return enter(__func__, nullptr,
               [&](Entry&) { return DRIVER(clGetExtensionFunctionAddress)(name); });
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  return enter(__func__, nullptr, [&](Entry&) {
    require_real(platform);
    return DRIVER(clGetExtensionFunctionAddressForPlatform)(platform, name);
  });
}
