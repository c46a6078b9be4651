// The recorder's checks of how kernels use images and samplers.
#include "fixture.hpp"

namespace {

// Only `unfitting` calls a function that is wrong for the bench's CL_UNSIGNED_INT8 images.
constexpr const char* image_kernels = R"(
  kernel void fitting(read_only image2d_t src, sampler_t how, write_only image2d_t dst);
  kernel void unfitting(read_only image2d_t src, sampler_t how, write_only image2d_t dst) {
    if (get_global_id(0) == 0) { write_imageui(dst, (int2)(0), (uint4)(0)); }
    write_imageui(dst, (int2)(0), convert_uint4(read_imagef ( src, how, (int2)(0))));
  }
  kernel void fitting(read_only image2d_t src, sampler_t how, write_only image2d_t dst) {
    // read_imagef(src, how, at) }
    /* write_imagef(dst, at, colour) */
    write_imageui(dst, (int2)(0), read_imageui(src, how, (int2)(0)));
  })";

void launch(const char* name, cl_filter_mode filter, const std::string& source = image_kernels) {
  Fixture fixture;
  fixture.program = ocl::build_program(fixture.context, fixture.session.device, source);
  const ocl::Sampler sampler(
      clCreateSampler(fixture.context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, filter, nullptr));
  cl_mem src = fixture.image(5, 3);
  cl_mem dst = fixture.image(5, 3);
  rec::mute_kernels(true);  // the check reads the source, so the driver need not generate code
  CL_CHECK(fixture.run(name, {1, 1}, src, sampler, dst));
}

}  // namespace

TEST_CASE("an image function has to fit the image's channel type") {
  launch("fitting", CL_FILTER_NEAREST);
  check_clean();
  launch("unfitting", CL_FILTER_NEAREST);
  check_finding("image function of the wrong type",
                "calls read_imagef on src, which holds unsigned integers");
}

TEST_CASE("a source with conditional parts is not judged") {
  launch("fitting", CL_FILTER_NEAREST, R"(
    kernel void fitting(read_only image2d_t src, sampler_t how, write_only image2d_t dst) {
    #ifdef FLOATS
      write_imagef(dst, (int2)(0), (float4)(0));
    #else
      write_imageui(dst, (int2)(0), (uint4)(0));
    #endif
    })");
  check_clean();
}

TEST_CASE("integers cannot be filtered") {
  launch("fitting", CL_FILTER_LINEAR);
  check_finding("linear filter on integers", "read_imageui");
}

TEST_CASE("a sampler's address mode and filter cannot change places") {
  Fixture fixture;
  cl_int status = CL_SUCCESS;
  CHECK(clCreateSampler(fixture.context, CL_FALSE, CL_FILTER_NEAREST, CL_ADDRESS_CLAMP, &status) ==
        nullptr);
  CHECK(status == CL_INVALID_VALUE);
}

TEST_CASE("a sampler that repeats needs normalised coordinates") {
  const cl_addressing_mode mode = GENERATE(CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT);
  Fixture fixture;
  CHECK(ocl::Sampler(clCreateSampler(fixture.context, CL_TRUE, mode, CL_FILTER_LINEAR, nullptr)));
  CHECK(clCreateSampler(fixture.context, CL_FALSE, mode, CL_FILTER_LINEAR, nullptr) == nullptr);
  check_only(rec::refusals(), "clCreateSampler returned CL_INVALID_VALUE (-30)", "normalised");
}
