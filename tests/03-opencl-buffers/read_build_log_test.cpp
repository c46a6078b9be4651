#include <algorithm>
#include <harness/opencl.hpp>
#include <harness/picture.hpp>
#include <ocl/program.hpp>

#include "buffers.hpp"

namespace exercise {
cl_program build(cl_context context, cl_device_id device, const std::string& source);
cl_kernel make_brighten_kernel(cl_context context, cl_device_id device);
}  // namespace exercise

using namespace harness;

namespace {

// Long enough for six complaints about it to fill 1024 bytes, in any compiler's words.
constexpr const char* long_name =
    "a_variable_that_the_test_never_declared_and_whose_name_goes_on_and_on_for_no_other_reason_"
    "than_to_make_the_log_of_the_compiler_longer_than_anybody_expects_";

// The macro keeps each whole name out of the source, so that only the compiler's log can hold it.
std::string source_with_errors(int errors) {
  std::string source =
      fmt::format("#define NAME(n) {}##n\n__kernel void broken(__global int* out) {{\n", long_name);
  for (int i = 0; i < errors; ++i) source += fmt::format("  out[0] = NAME({});\n", 100 + i);
  return source + "}\n";
}

void require_whole_log(int errors) {
  const ocl::Session session = ocl::open_session();
  ocl_recorder::expect_refusals("clBuildProgram");
  const std::string message = require_throws<ocl::Error>(
      [&] {
        const ocl::Program program(
            exercise::build(session.context.get(), session.device, source_with_errors(errors)));
      },
      "The source does not compile, so build should throw an ocl::Error.");
  int told = 0;
  for (int i = 0; i < errors; ++i) {
    told += message.find(fmt::format("{}{}", long_name, 100 + i)) != std::string::npos;
  }
  require(told == errors,
          fmt::format("The test's source is broken on purpose, and the exception should hold the "
                      "compiler's whole log. Errors in the log: {}. In the exception: {}.",
                      errors, told));
}

img::Image8 brightened(const img::Image8& input) {
  const ocl::Session session = ocl::open_session();
  const ocl::Kernel kernel(exercise::make_brighten_kernel(session.context.get(), session.device));
  require(kernel != nullptr, "make_brighten_kernel returned no kernel.");
  const ocl::Mem buffer = buffer_holding(session, input);
  const std::size_t samples = input.samples.size();
  ocl::set_args(kernel.get(), buffer);
  CL_CHECK(clEnqueueNDRangeKernel(session.queue.get(), kernel.get(), 1, nullptr, &samples, nullptr,
                                  0, nullptr, nullptr));
  return contents_of(session, buffer, input);
}

}  // namespace

TEST_CASE("a short log") {
  trial("", [] { require_whole_log(1); });
}

TEST_CASE("a long log") {
  trial("", [] {
    require_whole_log(6);
    require(ocl_recorder::count("clGetProgramBuildInfo") >= 2,
            "The log fitted, but its size was a guess. Ask for the size first, then for the log.");
  });
}

TEST_CASE("the kernel builds and brightens") {
  trial("", [] {
    const auto input = test_image(typical_size, 3);
    img::Image8 expected = input;
    for (std::uint8_t& sample : expected.samples) sample = std::min(sample + 40, 255);
    require_image(brightened(input), expected, input);
  });
}

TEST_CASE("a program or a kernel that cannot be made") {
  for (const char* function : {"clCreateProgramWithSource", "clCreateKernel"}) {
    trial(fmt::format("when {} fails", function), [&] {
      const ocl::Session session = ocl::open_session();
      require_failure_thrown(function, [&] {
        const ocl::Kernel kernel(
            exercise::make_brighten_kernel(session.context.get(), session.device));
      });
    });
  }
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::lighthouse, 3);
  show("before", before);
  show("after", brightened(before));
}
