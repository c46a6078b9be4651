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
  // TODO: find this work-item's pixel, and swap. Add parameters if you need more.
}
)";

}  // namespace

void swap_in_buffer(cl_context context, cl_device_id device, cl_command_queue queue,
                    std::uint8_t* rows, std::size_t pitch_bytes, int width, int height) {
  // The previous exercise, finished. These two release themselves; kernel.get() is the cl_kernel.
  const ocl::Program program = ocl::build_program(context, device, source);
  const ocl::Kernel kernel = ocl::create_kernel(program.get(), "swap_red_blue");

  // TODO: create a buffer, and write the rows into it.

  // TODO: set the kernel's arguments, and enqueue a work-item for each pixel.

  // TODO: read the rows back, and release the buffer.
}

}  // namespace exercise
