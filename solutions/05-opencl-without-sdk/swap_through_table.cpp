// Swap red and blue, with no OpenCL library linked.
// Lesson: chapters/05-opencl-without-sdk#calling-through-the-table
//
// `rgb` is host memory: `height` rows, `pitch_bytes` apart, each `width` pixels of three bytes and
// then padding. The kernel below swaps it in place.
//
// Without a loader, let the LoadError out. If an OpenCL call fails, let CL_CHECK throw. Whatever
// happens, release all that you have created, and leave no transfer under way: the caller may be
// about to free `rgb`. Blocking transfers see to that.
//
// The work-items must share the work. None may take a whole row or a whole column, and a large
// picture must keep at least 400 of them busy, in more than one work-group.
#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <dyncl.hpp>
#include <ocl/error.hpp>
#include <string>

namespace exercise {
namespace {

// One work-item for each pixel, in two dimensions.
constexpr const char* source = R"(
__kernel void swap_red_blue(__global uchar* rows, ulong pitch_bytes) {
  __global uchar* row = rows + get_global_id(1) * pitch_bytes;
  vstore3(vload3(get_global_id(0), row).zyx, get_global_id(0), row);
}
)";

}  // namespace

// `loader_file` is for dyncl::load.
void swap_through_table(const std::string& loader_file, std::uint8_t* rgb, std::size_t pitch_bytes,
                        std::size_t width, std::size_t height) {
  const dyncl::Table cl = dyncl::load(loader_file);
  cl_device_id device = dyncl::choose_device(cl);
  cl_int status = CL_SUCCESS;
  const auto context = dyncl::own(
      cl.clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status), cl.clReleaseContext);
  CL_CHECK(status);
  const auto queue = dyncl::own(cl.clCreateCommandQueue(context.get(), device, 0, &status),
                                cl.clReleaseCommandQueue);
  CL_CHECK(status);

  const char* text = source;
  const auto program = dyncl::own(
      cl.clCreateProgramWithSource(context.get(), 1, &text, nullptr, &status), cl.clReleaseProgram);
  CL_CHECK(status);
  CL_CHECK(cl.clBuildProgram(program.get(), 1, &device, "", nullptr, nullptr));
  const auto kernel =
      dyncl::own(cl.clCreateKernel(program.get(), "swap_red_blue", &status), cl.clReleaseKernel);
  CL_CHECK(status);

  const std::size_t size_bytes = pitch_bytes * height;
  cl_mem buffer = cl.clCreateBuffer(context.get(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                    size_bytes, rgb, &status);
  const auto buffer_owner = dyncl::own(buffer, cl.clReleaseMemObject);
  CL_CHECK(status);

  const cl_ulong pitch_argument = pitch_bytes;
  CL_CHECK(cl.clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &buffer));
  CL_CHECK(cl.clSetKernelArg(kernel.get(), 1, sizeof(cl_ulong), &pitch_argument));
  const std::size_t global[] = {width, height};
  CL_CHECK(cl.clEnqueueNDRangeKernel(queue.get(), kernel.get(), 2, nullptr, global, nullptr, 0,
                                     nullptr, nullptr));
  CL_CHECK(cl.clEnqueueReadBuffer(queue.get(), buffer, CL_TRUE, 0, size_bytes, rgb, 0, nullptr,
                                  nullptr));
}

}  // namespace exercise
