// clRetain... and clRelease...
#include "objects/registry.hpp"

using namespace ocl_recorder;

cl_int clRetainContext(cl_context context) {
  return enter(__func__, [&](Entry& call) { retain(call, Kind::context, context); });
}

cl_int clReleaseContext(cl_context context) {
  return enter(__func__, [&](Entry& call) { release(call, Kind::context, context); });
}

cl_int clRetainCommandQueue(cl_command_queue queue) {
  return enter(__func__, [&](Entry& call) { retain(call, Kind::queue, queue); });
}

cl_int clReleaseCommandQueue(cl_command_queue queue) {
  return enter(__func__, [&](Entry& call) { release(call, Kind::queue, queue); });
}

cl_int clRetainMemObject(cl_mem memory) {
  return enter(__func__, [&](Entry& call) { retain(call, Kind::memory, memory); });
}

cl_int clReleaseMemObject(cl_mem memory) {
  return enter(__func__, [&](Entry& call) { release(call, Kind::memory, memory); });
}

cl_int clRetainSampler(cl_sampler sampler) {
  return enter(__func__, [&](Entry& call) { retain(call, Kind::sampler, sampler); });
}

cl_int clReleaseSampler(cl_sampler sampler) {
  return enter(__func__, [&](Entry& call) { release(call, Kind::sampler, sampler); });
}

cl_int clRetainProgram(cl_program program) {
  return enter(__func__, [&](Entry& call) { retain(call, Kind::program, program); });
}

cl_int clReleaseProgram(cl_program program) {
  return enter(__func__, [&](Entry& call) { release(call, Kind::program, program); });
}

cl_int clRetainKernel(cl_kernel kernel) {
  return enter(__func__, [&](Entry& call) { retain(call, Kind::kernel, kernel); });
}

cl_int clReleaseKernel(cl_kernel kernel) {
  return enter(__func__, [&](Entry& call) { release(call, Kind::kernel, kernel); });
}

cl_int clRetainEvent(cl_event event) {
  return enter(__func__, [&](Entry& call) { retain(call, Kind::event, event); });
}

cl_int clReleaseEvent(cl_event event) {
  return enter(__func__, [&](Entry& call) { release(call, Kind::event, event); });
}
