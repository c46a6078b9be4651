// From OpenCL C source to a kernel that is ready to enqueue.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <ocl/error.hpp>
#include <ocl/owner.hpp>
#include <string>
#include <type_traits>
#include <vector>

namespace ocl {
namespace detail {

// Asks for the size first: given a buffer that is too small, OpenCL returns no log at all.
inline std::string build_log(cl_program program, cl_device_id device) {
  std::size_t size_bytes = 0;
  CL_CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size_bytes));
  std::vector<char> log(size_bytes + 1);  // a closing '\0' even if the driver reports 0 bytes
  CL_CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(),
                                 nullptr));
  return log.data();
}

template <class T>
void set_arg(cl_kernel kernel, cl_uint index, const T& value) {
  static_assert(std::is_trivially_copyable_v<T>, "a kernel's argument is copied byte by byte");
  static_assert(!std::is_pointer_v<T> || std::is_same_v<T, cl_mem> || std::is_same_v<T, cl_sampler>,
                "a kernel cannot follow a host pointer: pass a buffer");
  // NOLINTNEXTLINE(bugprone-sizeof-expression): for a cl_mem, the handle's own size is meant
  const cl_int status = clSetKernelArg(kernel, index, sizeof(T), &value);
  if (status != CL_SUCCESS) throw Error(status, "setting kernel argument " + std::to_string(index));
}

inline void set_arg(cl_kernel kernel, cl_uint index, const Mem& memory) {
  set_arg(kernel, index, memory.get());
}

inline void set_arg(cl_kernel kernel, cl_uint index, const Sampler& sampler) {
  set_arg(kernel, index, sampler.get());
}

}  // namespace detail

// When the source does not compile, the Error's message holds the compiler's whole log.
inline Program build_program(cl_context context, cl_device_id device, const std::string& source,
                             const std::string& options = "") {
  const char* text = source.c_str();
  cl_int status = CL_SUCCESS;
  Program program(clCreateProgramWithSource(context, 1, &text, nullptr, &status));
  if (status != CL_SUCCESS) throw Error(status, "clCreateProgramWithSource");
  status = clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) {
    throw Error(status, "clBuildProgram", detail::build_log(program.get(), device));
  }
  return program;
}

// The kernel keeps its program alive, so the program's owner may go first.
inline Kernel create_kernel(cl_program program, const std::string& name) {
  cl_int status = CL_SUCCESS;
  Kernel kernel(clCreateKernel(program, name.c_str(), &status));
  if (status != CL_SUCCESS) throw Error(status, "creating the kernel \"" + name + "\"");
  return kernel;
}

// Sets arguments 0, 1, 2... Buffers, images and samplers may be owners or plain handles. A number
// is not converted, so it must have the kernel's own type: cl_int for `int`, cl_float for `float`.
template <class... Args>
void set_args([[maybe_unused]] cl_kernel kernel, const Args&... args) {
  [[maybe_unused]] cl_uint index = 0;
  (detail::set_arg(kernel, index++, args), ...);
}

}  // namespace ocl
