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
  // TODO: read this work-item's pixel, and write it with red and blue exchanged. Look at
  // make_image's channel type before you choose the two functions.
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
  const ocl::Program program = ocl::build_program(context, session.device, source);
  const ocl::Kernel kernel = ocl::create_kernel(program.get(), "swap_red_blue");

  // TODO: make the two images, and write `src` into one.

  // TODO: make a sampler for whole pixel coordinates.

  // TODO: run exactly one work-item for each pixel, and read the result into `dst`.
}

}  // namespace exercise
