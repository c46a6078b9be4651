// The headers in <ocl/...>, and the platforms that the recorder shows them.
#include <cstdlib>
#include <optional>
#include <type_traits>

#include "fixture.hpp"

namespace {

template <class Action>
ocl::Error error_from(Action action) {
  try {
    action();
  } catch (const ocl::Error& error) {
    return error;
  }
  return {CL_SUCCESS, "nothing"};
}

class DeviceSetting {
 public:
  explicit DeviceSetting(const char* value) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value, 1);
  }
  ~DeviceSetting() { old_ ? setenv(name, old_->c_str(), 1) : unsetenv(name); }

 private:
  static constexpr const char* name = "WORKBOOK_OPENCL_DEVICE";
  std::optional<std::string> old_;
};

cl_device_type type_of(cl_device_id device) {
  cl_device_type type = 0;
  CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr));
  return type;
}

}  // namespace

TEST_CASE("CL_CHECK evaluates once and names the call, the error and the line") {
  CHECK(std::string(ocl::error_name(-54)) == "CL_INVALID_WORK_GROUP_SIZE");
  CHECK(std::string(ocl::error_name(12345)) == "unknown OpenCL error");
  int calls = 0;
  const auto give = [&](cl_int status) { return ++calls, status; };
  CL_CHECK(give(CL_SUCCESS));
  const ocl::Error error = error_from([&] { CL_CHECK(give(-30)); });
  const std::string place = "helpers.cpp:" + std::to_string(__LINE__ - 1);
  CHECK(calls == 2);
  CHECK(error.code() == CL_INVALID_VALUE);
  CHECK(sys::contains(error.what(), place + ": give(-30) failed: CL_INVALID_VALUE (-30)"));
  const cl_int status = CL_INVALID_VALUE;
  CHECK(sys::contains(error_from([&] { CL_CHECK(status); }).what(),
                      ": the OpenCL call that set `status` failed: CL_INVALID_VALUE"));
}

TEST_CASE("an owner releases once, however it is moved") {
  static_assert(!std::is_copy_constructible_v<ocl::Mem>);
  Fixture fixture;
  {
    ocl::Mem first(clCreateBuffer(fixture.context, 0, 8, nullptr, nullptr));
    ocl::Mem second(clCreateBuffer(fixture.context, 0, 8, nullptr, nullptr));
    cl_mem replaced = second.get();
    second = std::move(first);
    CHECK(rec::reference_count(replaced) == 0);
    CHECK(rec::reference_count(second.get()) == 1);
    const ocl::Event empty;
  }
  CHECK(rec::count("clReleaseMemObject") == 2);
  check_clean();
}

TEST_CASE("choose_device prefers a GPU on any platform") {
  rec::begin_trial();
  const rec::PretendPlatform empty{"Empty", {}};
  const rec::PretendPlatform cpu{"Portable", {{"Some CPU", CL_DEVICE_TYPE_CPU}}};
  const rec::PretendPlatform mixed{
      "Vendor", {{"Card", CL_DEVICE_TYPE_ACCELERATOR}, {"First GPU"}, {"Second GPU"}}};
  SECTION("though it is on the last") {
    rec::pretend_platforms({cpu, empty, mixed});
    CHECK(ocl::device_name(ocl::choose_device()) == "First GPU");
    check_clean();
  }
  SECTION("and else takes the first device") {
    rec::pretend_platforms({empty, cpu});
    CHECK(ocl::device_name(ocl::choose_device()) == "Some CPU");
    CHECK(error_from([] { ocl::open_session(); }).code() == CL_INVALID_DEVICE);
  }
  SECTION("passing over a platform that fails") {
    rec::pretend_platforms({cpu, mixed});
    rec::fail_call("clGetDeviceIDs", 1, CL_OUT_OF_HOST_MEMORY);
    CHECK(ocl::device_name(ocl::choose_device()) == "First GPU");
  }
  SECTION("and says when there is no device") {
    rec::pretend_platforms({empty});
    CHECK(error_from(ocl::choose_device).code() == CL_DEVICE_NOT_FOUND);
    CHECK(rec::refusals().size() == 2);
  }
  SECTION("or no driver") {
    rec::pretend_platforms({});
    const ocl::Error error = error_from(ocl::choose_device);
    CHECK(error.code() == -1001);
    CHECK(sys::contains(error.what(), "found no driver"));
  }
}

TEST_CASE("pretend platforms answer by the rules") {
  rec::begin_trial();
  rec::pretend_platforms({{"Vendor", {{"A"}, {"B", CL_DEVICE_TYPE_CPU}, {"C"}}}});
  cl_platform_id platform = nullptr;
  CHECK(clGetPlatformIDs(0, &platform, nullptr) == CL_INVALID_VALUE);
  CL_CHECK(clGetPlatformIDs(1, &platform, nullptr));
  char name[7];
  CHECK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, 6, name, nullptr) == CL_INVALID_VALUE);
  CL_CHECK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, 7, name, nullptr));
  CHECK(std::string(name) == "Vendor");

  cl_device_id devices[2] = {};
  cl_uint count = 0;
  CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, devices, &count));
  CHECK(count == 2);
  CHECK(devices[1] == nullptr);
  CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 0, nullptr, &count));
  CHECK(count == 1);
  CHECK(clGetDeviceIDs(platform, 0, 0, nullptr, &count) == CL_INVALID_DEVICE_TYPE);

  rec::begin_trial();
  CHECK(ocl::choose_device() != devices[0]);
}

TEST_CASE("WORKBOOK_OPENCL_DEVICE hides every other kind of device") {
  rec::begin_trial();
  const bool have_gpu = type_of(ocl::choose_device()) & CL_DEVICE_TYPE_GPU;
  const bool want_gpu = GENERATE(false, true);
  const DeviceSetting setting(want_gpu ? "gpu" : "cpu");
  cl_device_id device = nullptr;
  const cl_int status = clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  if (want_gpu == have_gpu) REQUIRE(status == CL_SUCCESS);
  if (status == CL_SUCCESS) {
    CHECK((type_of(device) & (want_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU)) != 0);
    CHECK(ocl::choose_device() == device);
  } else {
    check_only(rec::refusals(), "clGetDeviceIDs returned CL_PLATFORM_NOT_FOUND_KHR (-1001)",
               "WORKBOOK_OPENCL_DEVICE");
  }
}

TEST_CASE("a misspelt WORKBOOK_OPENCL_DEVICE is explained") {
  rec::begin_trial();
  const DeviceSetting setting("cuda");
  CHECK_THROWS_AS(ocl::choose_device(), ocl::Error);
  CHECK(sys::contains(as_text(rec::refusals()), "must be cpu or gpu"));
}

TEST_CASE("build_program throws with the whole log") {
  Fixture fixture;
  std::string source = "kernel void broken(global int* out) {\n";
  for (int i = 0; i < 12; ++i) {
    source += "out[0] = undeclared_" + std::string(100, 'x') + std::to_string(i) + ";\n";
  }
  const ocl::Error error = error_from(
      [&] { ocl::build_program(fixture.context, fixture.session.device, source + "}"); });
  CHECK(error.code() == CL_BUILD_PROGRAM_FAILURE);
  CHECK(sys::contains(error.what(), "xx0"));
  CHECK(sys::contains(error.what(), "xx11"));
  check_only(rec::refusals(), "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11)",
             "not compile");
  CHECK_FALSE(sys::contains(as_text(rec::refusals()), "xx11"));  // the exception has it
  CHECK(rec::findings(true).empty());
}

TEST_CASE("create_kernel and set_args say what they could not do") {
  Fixture fixture;
  cl_mem data = fixture.buffer(4);
  CHECK(sys::contains(error_from([&] { fixture.run("absent", {1}); }).what(), "\"absent\""));
  const ocl::Error error = error_from([&] { fixture.run("copy", {1}, data, data, 4.0); });
  CHECK(error.code() == CL_INVALID_ARG_SIZE);
  CHECK(sys::contains(error.what(), "argument 2"));
}

TEST_CASE("the helpers run a kernel on images, and leave nothing behind") {
  Fixture fixture;
  {
    Bytes pixels = {1, 2, 3, 4, 5, 6, 7, 8};
    const ocl::Mem src(
        fixture.new_image(1, 2, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, pixels.data()));
    const ocl::Mem dst(fixture.new_image(1, 2, CL_MEM_WRITE_ONLY));
    const ocl::Sampler sampler(
        clCreateSampler(fixture.context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, nullptr));
    CL_CHECK(fixture.run("swap_red_blue", {1, 2}, src, sampler, dst));
    CHECK(fixture.read_image(dst.get(), 1, 2) == Bytes{3, 2, 1, 4, 7, 6, 5, 8});
  }
  check_clean();
  const rec::Call image = rec::answer_calls("clCreateImage").at(1);
  CHECK(image.memory_type == CL_MEM_OBJECT_IMAGE2D);
  CHECK(image.format.image_channel_order == CL_RGBA);
  CHECK(image.bytes == 8);
  CHECK(rec::answer_calls("clCreateSampler").at(0).addressing_mode == CL_ADDRESS_CLAMP);
}

TEST_CASE("open_session passes its properties on, and cleans up when it fails") {
  rec::begin_trial();
  ocl::open_session(CL_QUEUE_PROFILING_ENABLE);
  CHECK(rec::answer_calls("clCreateCommandQueue").at(0).queue_properties ==
        CL_QUEUE_PROFILING_ENABLE);
  rec::fail_call("clCreateCommandQueue", 1, CL_OUT_OF_RESOURCES);
  CHECK(error_from([] { ocl::open_session(); }).code() == CL_OUT_OF_RESOURCES);
  CHECK(rec::count("clReleaseContext") == 2);
  CHECK(rec::findings(true).empty());
}
