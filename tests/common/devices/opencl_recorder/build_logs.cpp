// What becomes of the compiler's errors and warnings.
#include <random>

#include "fixture.hpp"

namespace {

cl_int build(const Fixture& fixture, const char* source) {
  const ocl::Program program(
      clCreateProgramWithSource(fixture.context, 1, &source, nullptr, nullptr));
  return clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr);
}

constexpr const char* broken_source = "kernel void k(global int* out) {\n  out[0] = nowhere;\n}";

}  // namespace

TEST_CASE("a log that nobody fetched is in the refusal, with the line at fault") {
  const Fixture fixture;
  CHECK(build(fixture, broken_source) == CL_BUILD_PROGRAM_FAILURE);
  check_only(rec::refusals(), "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11)",
             "out[0] = nowhere;");
  CHECK_FALSE(sys::contains(as_text(rec::refusals()), "tempfile"));
}

TEST_CASE("a refusal that the test expects is left out") {
  const Fixture fixture;
  rec::expect_refusals("clBuildProgram");
  CHECK(build(fixture, broken_source) == CL_BUILD_PROGRAM_FAILURE);
  check_clean();
}

TEST_CASE("warnings are kept for each trial that builds the source, and fail nothing") {
  const Fixture fixture;
  // A source of its own, so that the driver's cache, which other tests share, plays no part.
  const std::string source = "kernel void k(global int* out) {\n  out[0] = (1, 2);\n  out[1] = " +
                             std::to_string(std::random_device{}() / 2) + ";\n}";
  for (int trial = 0; trial < 2; ++trial) {
    rec::begin_trial();
    CHECK(rec::build_warnings().empty());
    CHECK(build(fixture, source.c_str()) == CL_SUCCESS);
    check_only(rec::build_warnings(), "the OpenCL C compiler warned", "out[0] = (1, 2);");
    check_clean();
  }
}
