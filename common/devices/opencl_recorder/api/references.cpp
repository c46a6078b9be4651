// clRetain... and clRelease...
#include "objects/registry.hpp"

using namespace ocl_recorder;

cl_int clRetainContext(cl_context context) { return retain(Kind::context, context); }
cl_int clReleaseContext(cl_context context) { return release(Kind::context, context); }
cl_int clRetainCommandQueue(cl_command_queue queue) { return retain(Kind::queue, queue); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return release(Kind::queue, queue); }
cl_int clRetainMemObject(cl_mem memory) { return retain(Kind::memory, memory); }
cl_int clReleaseMemObject(cl_mem memory) { return release(Kind::memory, memory); }
cl_int clRetainSampler(cl_sampler sampler) { return retain(Kind::sampler, sampler); }
cl_int clReleaseSampler(cl_sampler sampler) { return release(Kind::sampler, sampler); }
cl_int clRetainProgram(cl_program program) { return retain(Kind::program, program); }
cl_int clReleaseProgram(cl_program program) { return release(Kind::program, program); }
cl_int clRetainKernel(cl_kernel kernel) { return retain(Kind::kernel, kernel); }
cl_int clReleaseKernel(cl_kernel kernel) { return release(Kind::kernel, kernel); }
cl_int clRetainEvent(cl_event event) { return retain(Kind::event, event); }
cl_int clReleaseEvent(cl_event event) { return release(Kind::event, event); }
