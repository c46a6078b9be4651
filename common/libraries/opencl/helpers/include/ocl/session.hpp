// The three things that every OpenCL program starts with.
#pragma once

#include <CL/cl.h>

#include <ocl/device.hpp>
#include <ocl/error.hpp>
#include <ocl/owner.hpp>

namespace ocl {

struct Session {
  cl_device_id device = nullptr;  // belongs to its platform, and is never released
  Context context;
  Queue queue;
};

// Opens choose_device(). Pass CL_QUEUE_PROFILING_ENABLE to time commands by their events.
inline Session open_session(cl_command_queue_properties queue_properties = 0) {
  Session session;
  session.device = choose_device();
  cl_int status = CL_SUCCESS;
  session.context.reset(clCreateContext(nullptr, 1, &session.device, nullptr, nullptr, &status));
  if (status != CL_SUCCESS) throw Error(status, "clCreateContext");
  session.queue.reset(
      clCreateCommandQueue(session.context.get(), session.device, queue_properties, &status));
  if (status != CL_SUCCESS) throw Error(status, "clCreateCommandQueue");
  return session;
}

}  // namespace ocl
