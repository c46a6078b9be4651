// Swap red and blue in the rows of a 24-bit BMP.
// Lesson: chapters/03-opencl-buffers#there-and-back
//
// `rows` is host memory: `height` rows, `pitch_bytes` apart, each `width` pixels of three bytes and
// then padding. Copy them into a buffer with clEnqueueWriteBuffer, let a kernel exchange the first
// and third byte of every pixel, and bring them back with clEnqueueReadBuffer. The padding must
// come back as it went.
//
// Give every status to CL_CHECK, and release the buffer at the end. What becomes of it when a call
// fails is a later exercise.
//
// The work-items must share the work. None may take a whole row or a whole column, and a large
// picture must keep at least 400 of them busy, in more than one work-group.
#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <ocl/error.hpp>
#include <ocl/program.hpp>

namespace exercise {
namespace {

constexpr const char* source = R"(
__kernel void swap_red_blue(__global uchar* rows, ulong pitch_bytes) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  __global uchar* pixel = rows + y * pitch_bytes + 3 * x;
  const uchar blue = pixel[0];
  pixel[0] = pixel[2];
  pixel[2] = blue;
}
)";

}  // namespace

void swap_in_buffer(cl_context context, cl_device_id device, cl_command_queue queue,
                    std::uint8_t* rows, std::size_t pitch_bytes, int width, int height) {
  // The previous exercise, finished. These two release themselves; kernel.get() is the cl_kernel.
  const ocl::Program program = ocl::build_program(context, device, source);
  const ocl::Kernel kernel = ocl::create_kernel(program.get(), "swap_red_blue");

  const std::size_t size_bytes = pitch_bytes * height;
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size_bytes, nullptr, &status);
  CL_CHECK(status);
  CL_CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size_bytes, rows, 0, nullptr, nullptr));

  const cl_ulong pitch_argument = pitch_bytes;
  CL_CHECK(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &buffer));
  CL_CHECK(clSetKernelArg(kernel.get(), 1, sizeof(cl_ulong), &pitch_argument));

  // With no local size, exactly these work-items run, so the kernel needs no guard.
  const std::size_t global[] = {static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel.get(), 2, nullptr, global, nullptr, 0, nullptr,
                                  nullptr));

  CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size_bytes, rows, 0, nullptr, nullptr));
  CL_CHECK(clReleaseMemObject(buffer));
}

}  // namespace exercise
