// Move-only owners that release an OpenCL object when they go out of scope.
//
//   ocl::Mem pixels(clCreateBuffer(context, CL_MEM_READ_ONLY, size_bytes, nullptr, &status));
//   clEnqueueWriteBuffer(queue, pixels.get(), ...);
//
// An owner takes over the reference that clCreate... returned. It does not retain.
#pragma once

#include <CL/cl.h>

#include <memory>
#include <type_traits>

namespace ocl {
namespace detail {

template <class Handle, auto release>
struct Releaser {
  void operator()(Handle handle) const noexcept { release(handle); }
};

// Every OpenCL handle is a pointer to a type that only the driver knows.
template <class Handle, auto release>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Handle, release>>;

}  // namespace detail

using Context = detail::Owner<cl_context, clReleaseContext>;
using Queue = detail::Owner<cl_command_queue, clReleaseCommandQueue>;
using Program = detail::Owner<cl_program, clReleaseProgram>;
using Kernel = detail::Owner<cl_kernel, clReleaseKernel>;
using Mem = detail::Owner<cl_mem, clReleaseMemObject>;  // a buffer or an image
using Sampler = detail::Owner<cl_sampler, clReleaseSampler>;
using Event = detail::Owner<cl_event, clReleaseEvent>;

}  // namespace ocl
