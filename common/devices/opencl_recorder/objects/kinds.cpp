#include "kinds.hpp"

#include "driver.hpp"

namespace ocl_recorder {

const KindTraits& traits_of(Kind kind) {
  static constexpr KindTraits in_order_of_kind[] = {
      {"context", CL_INVALID_CONTEXT, "clReleaseContext"},
      {"command queue", CL_INVALID_COMMAND_QUEUE, "clReleaseCommandQueue"},
      {"memory object", CL_INVALID_MEM_OBJECT, "clReleaseMemObject"},
      {"sampler", CL_INVALID_SAMPLER, "clReleaseSampler"},
      {"program", CL_INVALID_PROGRAM, "clReleaseProgram"},
      {"kernel", CL_INVALID_KERNEL, "clReleaseKernel"},
      {"event", CL_INVALID_EVENT, "clReleaseEvent"},
  };
  return in_order_of_kind[static_cast<int>(kind)];
}

cl_int driver_retain(const Object& object) {
  switch (object.kind) {
    case Kind::context:
      return DRIVER(clRetainContext)(static_cast<cl_context>(object.handle));
    case Kind::queue:
      return DRIVER(clRetainCommandQueue)(static_cast<cl_command_queue>(object.handle));
    case Kind::memory:
      return DRIVER(clRetainMemObject)(static_cast<cl_mem>(object.handle));
    case Kind::sampler:
      return DRIVER(clRetainSampler)(static_cast<cl_sampler>(object.handle));
    case Kind::program:
      return DRIVER(clRetainProgram)(static_cast<cl_program>(object.handle));
    case Kind::kernel:
      return DRIVER(clRetainKernel)(static_cast<cl_kernel>(object.handle));
    case Kind::event:
      return DRIVER(clRetainEvent)(static_cast<cl_event>(object.handle));
  }
  return CL_INVALID_VALUE;
}

cl_int driver_release(const Object& object) {
  switch (object.kind) {
    case Kind::context:
      return DRIVER(clReleaseContext)(static_cast<cl_context>(object.handle));
    case Kind::queue:
      return DRIVER(clReleaseCommandQueue)(static_cast<cl_command_queue>(object.handle));
    case Kind::memory:
      return DRIVER(clReleaseMemObject)(static_cast<cl_mem>(object.handle));
    case Kind::sampler:
      return DRIVER(clReleaseSampler)(static_cast<cl_sampler>(object.handle));
    case Kind::program:
      return DRIVER(clReleaseProgram)(static_cast<cl_program>(object.handle));
    case Kind::kernel:
      return DRIVER(clReleaseKernel)(static_cast<cl_kernel>(object.handle));
    case Kind::event:
      return DRIVER(clReleaseEvent)(static_cast<cl_event>(object.handle));
  }
  return CL_INVALID_VALUE;
}

}  // namespace ocl_recorder
