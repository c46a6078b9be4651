// Swap red and blue through two images and a sampler.
// Lesson: chapters/04-opencl-images#reading-through-a-sampler
//
// A pixel is four bytes: red, green, blue, alpha. `src` and `dst` are host memory, each with a
// pitch of its own that is a multiple of 4. A kernel does the swap, from one image into another,
// and green and alpha stay as they are. `dst` must be complete when the function returns.
// If a call fails, throw its status with CL_CHECK, and leave nothing unreleased.
//
// The work-items must share the work. None may take a whole row or a whole column, and a large
// picture must keep at least 400 of them busy, in more than one work-group.
#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <ocl/program.hpp>
#include <ocl/session.hpp>

namespace exercise {
namespace {

constexpr const char* source = R"(
__kernel void swap_red_blue(__read_only image2d_t src, sampler_t sampler,
                            __write_only image2d_t dst) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const uint4 pixel = read_imageui(src, sampler, at);
  write_imageui(dst, at, pixel.zyxw);
}
)";

ocl::Mem make_image(cl_context context, cl_mem_flags flags, std::size_t width, std::size_t height) {
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = width;
  shape.image_height = height;
  cl_int status = CL_SUCCESS;
  ocl::Mem image(clCreateImage(context, flags, &format, &shape, nullptr, &status));
  CL_CHECK(status);
  return image;
}

}  // namespace

void swap_with_sampler(const ocl::Session& session, const std::uint8_t* src,
                       std::size_t src_pitch_bytes, std::uint8_t* dst, std::size_t dst_pitch_bytes,
                       std::size_t width, std::size_t height) {
  cl_context context = session.context.get();
  cl_command_queue queue = session.queue.get();
  const ocl::Program program = ocl::build_program(context, session.device, source);
  const ocl::Kernel kernel = ocl::create_kernel(program.get(), "swap_red_blue");

  const ocl::Mem input = make_image(context, CL_MEM_READ_ONLY, width, height);
  const ocl::Mem output = make_image(context, CL_MEM_WRITE_ONLY, width, height);
  const std::size_t origin[] = {0, 0, 0};
  const std::size_t region[] = {width, height, 1};
  CL_CHECK(clEnqueueWriteImage(queue, input.get(), CL_TRUE, origin, region, src_pitch_bytes, 0, src,
                               0, nullptr, nullptr));

  cl_int status = CL_SUCCESS;
  const ocl::Sampler sampler(
      clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &status));
  CL_CHECK(status);

  ocl::set_args(kernel.get(), input, sampler, output);
  const std::size_t global[] = {width, height};
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel.get(), 2, nullptr, global, nullptr, 0, nullptr,
                                  nullptr));
  CL_CHECK(clEnqueueReadImage(queue, output.get(), CL_TRUE, origin, region, dst_pitch_bytes, 0, dst,
                              0, nullptr, nullptr));
}

}  // namespace exercise
