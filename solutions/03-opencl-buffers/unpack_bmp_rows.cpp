// Turn a 24-bit BMP's rows into packed RGB.
// Lesson: chapters/03-opencl-buffers#inside-a-bmp
//
// `rows` is host memory: the part of the file that follows the header. `width` and `header_height`
// are as the header gives them, so a negative height means that the top row is stored first.
//
// `rgb` is host memory too. It receives red, green, blue for each pixel, top row first, with no
// padding. A kernel does the rearranging. The helpers of <ocl/...> are all yours to use.
// If a call fails, throw its status with CL_CHECK, and leave nothing unreleased.
//
// The work-items must share the work. None may take a whole row or a whole column, and a large
// picture must keep at least 400 of them busy, in more than one work-group.
#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ocl/program.hpp>
#include <ocl/session.hpp>

namespace exercise {
namespace {

constexpr const char* source = R"(
__kernel void unpack(__global const uchar* rows, ulong pitch_bytes, __global uchar* rgb, int width,
                     int header_height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  const size_t stored_y = header_height < 0 ? y : header_height - 1 - y;
  const uchar3 bgr = vload3(x, rows + stored_y * pitch_bytes);
  vstore3(bgr.zyx, y * width + x, rgb);
}
)";

ocl::Mem make_buffer(const ocl::Session& session, cl_mem_flags flags, std::size_t size_bytes) {
  cl_int status = CL_SUCCESS;
  ocl::Mem buffer(clCreateBuffer(session.context.get(), flags, size_bytes, nullptr, &status));
  CL_CHECK(status);
  return buffer;
}

}  // namespace

// The distance between the rows of a 24-bit BMP that is `width` pixels wide.
std::size_t bmp_pitch_bytes(int width) {
  const std::size_t row_bytes = std::size_t{3} * width;
  return (row_bytes + 3) / 4 * 4;
}

void unpack_bmp_rows(const ocl::Session& session, const std::uint8_t* rows, int width,
                     int header_height, std::uint8_t* rgb) {
  const std::size_t height = std::abs(header_height);
  const cl_ulong pitch_bytes = bmp_pitch_bytes(width);
  const std::size_t src_bytes = pitch_bytes * height;
  const std::size_t dst_bytes = height * width * 3;
  const ocl::Mem src = make_buffer(session, CL_MEM_READ_ONLY, src_bytes);
  const ocl::Mem dst = make_buffer(session, CL_MEM_WRITE_ONLY, dst_bytes);

  const ocl::Program program = ocl::build_program(session.context.get(), session.device, source);
  const ocl::Kernel kernel = ocl::create_kernel(program.get(), "unpack");
  ocl::set_args(kernel.get(), src, pitch_bytes, dst, width, header_height);

  cl_command_queue queue = session.queue.get();
  const std::size_t global[] = {static_cast<std::size_t>(width), height};
  CL_CHECK(
      clEnqueueWriteBuffer(queue, src.get(), CL_TRUE, 0, src_bytes, rows, 0, nullptr, nullptr));
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel.get(), 2, nullptr, global, nullptr, 0, nullptr,
                                  nullptr));
  CL_CHECK(clEnqueueReadBuffer(queue, dst.get(), CL_TRUE, 0, dst_bytes, rgb, 0, nullptr, nullptr));
}

}  // namespace exercise
