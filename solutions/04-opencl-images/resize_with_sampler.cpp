// Resize a picture, and let the sampler do the blending.
// Lesson: chapters/04-opencl-images#between-the-pixels
//
// Both images are CL_RGBA and CL_UNORM_INT8, of any size. Think of `dst` as stretched to cover
// `src` exactly, edge on edge. Each of its pixels gets the linear blend that lies under its centre.
// The tests allow 3 levels of 255 either way, because hardware blends with coarse weights.
// If a call fails, throw its status with CL_CHECK.
//
// The work-items must share the work. None may take a whole row or a whole column, and a large
// picture must keep at least 400 of them busy, in more than one work-group.
#include <CL/cl.h>

#include <cstddef>
#include <ocl/program.hpp>
#include <ocl/session.hpp>

namespace exercise {
namespace {

constexpr const char* source = R"(
__kernel void resize(__read_only image2d_t src, sampler_t sampler, __write_only image2d_t dst) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float2 centre = convert_float2(at) + 0.5f;
  const float2 size = convert_float2(get_image_dim(dst));
  write_imagef(dst, at, read_imagef(src, sampler, centre / size));
}
)";

}  // namespace

// Beyond its edges, `src` goes on with the colour of the nearest pixel. If it `tiles`, as wallpaper
// does, then it starts again from the opposite edge instead.
void resize_with_sampler(const ocl::Session& session, cl_mem src, bool tiles, cl_mem dst,
                         std::size_t dst_width, std::size_t dst_height) {
  const ocl::Program program = ocl::build_program(session.context.get(), session.device, source);
  const ocl::Kernel kernel = ocl::create_kernel(program.get(), "resize");

  const cl_addressing_mode address_mode = tiles ? CL_ADDRESS_REPEAT : CL_ADDRESS_CLAMP_TO_EDGE;
  cl_int status = CL_SUCCESS;
  const ocl::Sampler sampler(
      clCreateSampler(session.context.get(), CL_TRUE, address_mode, CL_FILTER_LINEAR, &status));
  CL_CHECK(status);

  ocl::set_args(kernel.get(), src, sampler, dst);
  const std::size_t global[] = {dst_width, dst_height};
  CL_CHECK(clEnqueueNDRangeKernel(session.queue.get(), kernel.get(), 2, nullptr, global, nullptr, 0,
                                  nullptr, nullptr));
}

}  // namespace exercise
