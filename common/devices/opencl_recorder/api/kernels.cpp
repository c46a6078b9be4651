// Making kernels and setting their arguments.
#include "driver.hpp"

#include <fmt/core.h>

#include <sys/text.hpp>

#include "checks/checks.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"

using namespace ocl_recorder;

namespace {

const Program& use_built_program(const Entry& call, cl_program handle) {
  const auto& program = use<Program>(call, handle);
  if (program.built) return program;
  throw Refusal{CL_INVALID_PROGRAM_EXECUTABLE,
                "the program is not built: clBuildProgram failed, or was never called"};
}

void track_kernel(Entry& call, cl_kernel handle, const Program& program) {
  auto& kernel = track<Kernel>(call, handle);
  call.kernel = kernel.name =
      get_info_text(DRIVER(clGetKernelInfo), handle, CL_KERNEL_FUNCTION_NAME);
  kernel.source = program.source;
  kernel.options = program.options;
  kernel.parameters = parameters_of(handle);
  kernel.needs_whole_groups = program.from_source &&
                              !sys::contains(program.options, "-cl-std=CL2") &&
                              !sys::contains(program.options, "-cl-std=CL3");
}

Parameter& parameter_at(Entry& call, cl_kernel handle, cl_uint index) {
  auto& kernel = use<Kernel>(call, handle);
  call.kernel = kernel.name;
  if (index < kernel.parameters.size()) return kernel.parameters[index];
  throw Refusal{CL_INVALID_ARG_INDEX,
                fmt::format("there is no argument {}: the kernel {} has {}, counted from 0", index,
                            kernel.name, kernel.parameters.size())};
}

}  // namespace

cl_kernel clCreateKernel(cl_program handle, const char* name, cl_int* status_out) {
  return enter(__func__, status_out, [&](Entry& call) {
    const Program& program = use_built_program(call, handle);
    if (!name) throw Refusal{CL_INVALID_VALUE, "the kernel's name is null"};
    call.kernel = name;
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = DRIVER(clCreateKernel)(handle, name, &status);
    if (status == CL_INVALID_KERNEL_NAME) {
      const std::string names =
          get_info_text(DRIVER(clGetProgramInfo), handle, CL_PROGRAM_KERNEL_NAMES);
      throw Refusal{status, fmt::format("the program has no kernel called \"{}\"; it has {}", name,
                                        names.empty() ? "no function marked __kernel"
                                                      : sys::replace_all(names, ";", ", "))};
    }
    require_success(status);
    if (name == std::string_view("main")) {
      DRIVER(clReleaseKernel)(kernel);
      throw Refusal{CL_INVALID_KERNEL_NAME,
                    "a kernel cannot be called 'main'; this driver allows it, and others do not"};
    }
    track_kernel(call, kernel, program);
    return kernel;
  });
}

cl_int clCreateKernelsInProgram(cl_program handle, cl_uint capacity, cl_kernel* kernels,
                                cl_uint* count_out) {
  return enter(__func__, [&](Entry& call) {
    const Program& program = use_built_program(call, handle);
    cl_uint count = 0;
    require_success(DRIVER(clCreateKernelsInProgram)(handle, capacity, kernels, &count));
    for (cl_uint i = 0; kernels && i < count; ++i) track_kernel(call, kernels[i], program);
    if (count_out) *count_out = count;
  });
}

cl_kernel clCloneKernel(cl_kernel handle, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    const auto& original = use<Kernel>(call, handle);
    cl_kernel clone = make(DRIVER(clCloneKernel), handle);
    auto& kernel = track<Kernel>(call, clone);
    call.kernel = kernel.name = original.name;
    kernel.source = original.source;
    kernel.options = original.options;
    kernel.parameters = original.parameters;
    kernel.needs_whole_groups = original.needs_whole_groups;
    return clone;
  });
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return enter(__func__, [&](Entry& call) {
    Parameter& parameter = parameter_at(call, kernel, index);
    const auto object = check_argument(call, parameter, size, value);
    const cl_int status = DRIVER(clSetKernelArg)(kernel, index, size, value);
    if (status != CL_SUCCESS) {
      throw Refusal{status, fmt::format("{} does not take this value of {} bytes",
                                        parameter.description, size)};
    }
    parameter.is_set = true;
    parameter.is_svm_pointer = false;
    parameter.object = object;
    const auto* bytes = static_cast<const unsigned char*>(value);
    parameter.value.assign(bytes, bytes + (value ? size : 0));
    parameter.local_bytes = !value && parameter.takes != Parameter::Takes::buffer ? size : 0;
  });
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  return enter(__func__, [&](Entry& call) {
    Parameter& parameter = parameter_at(call, kernel, index);
    require_success(DRIVER(clSetKernelArgSVMPointer)(kernel, index, pointer));
    parameter.is_set = parameter.is_svm_pointer = true;
    parameter.object = nullptr;
  });
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void* value,
                       size_t* size_out) {
  return forward_query<Kernel>(__func__, kernel, name, {size, value, size_out});
}
