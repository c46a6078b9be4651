// The recorder's checks of how samplers are made.
#include "fixture.hpp"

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
