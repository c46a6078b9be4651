// The recorder's record, refusals and injection, and the lifetimes of objects.
#include <dlfcn.h>

#include <sys/stack.hpp>

#include "fixture.hpp"

namespace {

// While one exists, calls come from the test rather than the answer.
struct AsTest {
  AsTest() { sys::set_user_module("no such module"); }
  ~AsTest() { sys::set_user_module(""); }
};

}  // namespace

TEST_CASE("the record has the calls in order, with their facts and their caller") {
  Fixture fixture;
  cl_mem data = fixture.buffer(32);
  const Bytes host = ramp(24);
  const ocl::Kernel kernel = ocl::create_kernel(fixture.program.get(), "fill");
  ocl::set_args(kernel.get(), data, 8, 0);
  rec::begin_trial();

  cl_event written = nullptr;
  clEnqueueWriteBuffer(fixture.queue, data, CL_FALSE, 0, 24, host.data(), 0, nullptr, &written);
  const ocl::Event owner(written);
  const std::vector<std::size_t> global = {8, 4};
  const std::vector<std::size_t> local = {4, 1};
  clEnqueueNDRangeKernel(fixture.queue, kernel.get(), 2, nullptr, global.data(), local.data(), 1,
                         &written, nullptr);
  const AsTest as_test;
  fixture.read(data, 32);

  const std::vector<rec::Call> calls = rec::calls();
  REQUIRE(calls.size() == 3);
  CHECK((calls[0].bytes == 24 && !calls[0].blocking && calls[0].event == written));
  CHECK((calls[1].kernel == "fill" && calls[1].memory == std::vector{data}));
  CHECK((calls[1].global_size == global && calls[1].local_size == local));
  CHECK(calls[1].wait_list == std::vector{written});
  CHECK((calls[2].name == "clEnqueueReadBuffer" && calls[2].blocking && !calls[2].from_answer));
  CHECK(rec::count("clEnqueueWriteBuffer") == 1);
  CHECK(rec::count("clEnqueueReadBuffer") == 0);
}

TEST_CASE("opening libOpenCL.so.1 at run time finds the recorder") {
  rec::begin_trial();
  void* library = dlopen("libOpenCL.so.1", RTLD_NOW);
  REQUIRE(library != nullptr);
  const auto list =
      reinterpret_cast<decltype(&clGetPlatformIDs)>(dlsym(library, "clGetPlatformIDs"));
  cl_uint platforms = 0;
  CL_CHECK(list(0, nullptr, &platforms));
  CHECK(rec::calls().size() == 1);
  CHECK(dlsym(library, "clCreateImageWithProperties") != nullptr);
  // A program that was linked with the real loader asks for versions.
  CHECK(dlvsym(library, "clFinish", "OPENCL_1.0") != nullptr);
  CHECK(dlvsym(library, "clCreateImage", "OPENCL_1.2") != nullptr);
  CHECK(dlvsym(library, "clCreateImage", "OPENCL_1.0") == nullptr);
  CHECK(dlvsym(library, "clCreateImageWithProperties", "OPENCL_3.0") != nullptr);
  dlclose(library);
}

TEST_CASE("a refusal gives the cause, with the numbers") {
  Fixture fixture;
  cl_mem data = fixture.buffer(64);
  cl_mem image = fixture.image(5, 3, CL_MEM_WRITE_ONLY);
  const ocl::Kernel owner = ocl::create_kernel(fixture.program.get(), "fill");
  cl_kernel kernel = owner.get();
  Bytes host(256);
  const auto launch = [&](std::size_t global, std::size_t local) {
    return clEnqueueNDRangeKernel(fixture.queue, kernel, 1, nullptr, &global, &local, 0, nullptr,
                                  nullptr);
  };
  const auto refused = [](cl_int status, cl_int code, const char* words) {
    CAPTURE(words);
    CHECK(status == code);
    const rec::Remark last = rec::refusals().at(rec::refusals().size() - 1);
    CAPTURE(last.detail);
    CHECK(sys::contains(last.title, ocl::error_name(code)));
    CHECK(sys::contains(last.detail, words));
  };

  refused(launch(8, 8), CL_INVALID_KERNEL_ARGS, "dst) of the kernel fill was never set");
  refused(clSetKernelArg(kernel, 1, 8, host.data()), CL_INVALID_ARG_SIZE,
          "argument 1 (int width) takes 4 bytes, and was given 8");
  CHECK(is_line(rec::refusals().back(), "calls.cpp", __LINE__ - 2));
  refused(clSetKernelArg(kernel, 3, 4, host.data()), CL_INVALID_ARG_INDEX, "fill has 3");
  const void* host_pointer = host.data();
  refused(clSetKernelArg(kernel, 0, sizeof host_pointer, &host_pointer), CL_INVALID_MEM_OBJECT,
          "address of a cl_mem");
  ocl::set_args(kernel, data, 0, 0);
  refused(launch(64, 24), CL_INVALID_WORK_GROUP_SIZE,
          "global size 64 is not a multiple of the local size 24");
  refused(
      clEnqueueReadBuffer(fixture.queue, data, CL_TRUE, 8, 60, host.data(), 0, nullptr, nullptr),
      CL_INVALID_VALUE, "60 bytes from offset 8 go past the end of a buffer of 64 bytes");
  refused(clFinish(nullptr), CL_INVALID_COMMAND_QUEUE, "null");
  refused(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 2, host.data(), nullptr),
          CL_INVALID_VALUE, "takes 5 bytes and there is room for 2");

  const std::size_t origin[] = {0, 0, 0};
  const auto read_image = [&](std::vector<std::size_t> region, std::size_t pitch_bytes) {
    return clEnqueueReadImage(fixture.queue, image, CL_TRUE, origin, region.data(), pitch_bytes, 0,
                              host.data(), 0, nullptr, nullptr);
  };
  refused(read_image({20, 3, 1}, 0), CL_INVALID_VALUE, "pixels, not bytes");
  refused(read_image({5, 3, 0}, 0), CL_INVALID_VALUE, "depth of 1");
  refused(read_image({5, 3, 1}, 5), CL_INVALID_VALUE, "5 bytes, less than the 20 bytes of a row");
  refused(clSetKernelArg(ocl::create_kernel(fixture.program.get(), "swap_red_blue").get(), 0,
                         sizeof(void*), &image),
          CL_INVALID_ARG_VALUE, "CL_MEM_WRITE_ONLY");

  cl_int status = CL_SUCCESS;
  clCreateKernel(fixture.program.get(), "Fill", &status);
  refused(status, CL_INVALID_KERNEL_NAME, "swap_pairs");
  clCreateBuffer(fixture.context, CL_MEM_READ_ONLY, 8, host.data(), &status);
  refused(status, CL_INVALID_HOST_PTR, "CL_MEM_COPY_HOST_PTR");
  CHECK(rec::findings(false).empty());
}

TEST_CASE("a muted kernel gives an event and runs nothing") {
  Fixture fixture(CL_QUEUE_PROFILING_ENABLE);
  cl_mem data = fixture.buffer(4);
  const bool muted = GENERATE(true, false);
  rec::mute_kernels(muted);
  {
    const ocl::Kernel kernel = ocl::create_kernel(fixture.program.get(), "fill");
    ocl::set_args(kernel.get(), data, 0, 0);
    const std::size_t global = 4;
    cl_event event = nullptr;
    CL_CHECK(clEnqueueNDRangeKernel(fixture.queue, kernel.get(), 1, nullptr, &global, nullptr, 0,
                                    nullptr, &event));
    const ocl::Event owner(event);
    CL_CHECK(clWaitForEvents(1, &event));
    cl_command_type type = 0;
    CL_CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, nullptr));
    CHECK(type == CL_COMMAND_NDRANGE_KERNEL);
    cl_ulong end = 0;
    CL_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr));
  }
  CHECK(fixture.read(data, 4) == Bytes(4, muted ? rec::poison : 7));
  check_clean();
}

TEST_CASE("only the chosen call of the answer's fails") {
  Fixture fixture;
  rec::fail_call("clFlush", 2, CL_OUT_OF_RESOURCES);
  CHECK(clFlush(fixture.queue) == CL_SUCCESS);
  {
    const AsTest as_test;
    CHECK(clFlush(fixture.queue) == CL_SUCCESS);
  }
  CHECK(clFlush(fixture.queue) == CL_OUT_OF_RESOURCES);
  CHECK(clFlush(fixture.queue) == CL_SUCCESS);
  CHECK(rec::count("clFlush") == 2);
}

TEST_CASE("a source that an earlier trial built still needs its build, and heeds new options") {
  const char* source = "kernel void put(global uchar* out) { out[0] = VALUE; }";
  for (const int value : {1, 1, 2}) {
    rec::begin_trial();
    const ocl::Session session = ocl::open_session();
    const ocl::Program program(
        clCreateProgramWithSource(session.context.get(), 1, &source, nullptr, nullptr));
    CHECK_THROWS_AS(ocl::create_kernel(program.get(), "put"), ocl::Error);
    const std::string options = "-DVALUE=" + std::to_string(value);
    CL_CHECK(clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr, nullptr));
    char seen[32];
    CL_CHECK(clGetProgramBuildInfo(program.get(), session.device, CL_PROGRAM_BUILD_OPTIONS,
                                   sizeof seen, seen, nullptr));
    CHECK(seen == options);

    const ocl::Kernel kernel = ocl::create_kernel(program.get(), "put");
    const ocl::Mem out(clCreateBuffer(session.context.get(), 0, 1, nullptr, nullptr));
    ocl::set_args(kernel.get(), out);
    CL_CHECK(clEnqueueTask(session.queue.get(), kernel.get(), 0, nullptr, nullptr));
    unsigned char result = 0;
    CL_CHECK(clEnqueueReadBuffer(session.queue.get(), out.get(), CL_TRUE, 0, 1, &result, 0, nullptr,
                                 nullptr));
    CHECK(result == value);
  }
}

TEST_CASE("every kind of object has to be released") {
  Fixture fixture;
  {
    const ocl::Session session = ocl::open_session();
    cl_context context = session.context.get();
    const ocl::Program program = ocl::build_program(context, session.device, kernels);
    const ocl::Kernel kernel = ocl::create_kernel(program.get(), "copy");
    const ocl::Mem buffer(clCreateBuffer(context, 0, 8, nullptr, nullptr));
    const int buffer_line = __LINE__ - 1;
    const ocl::Mem image(fixture.new_image(2, 2, 0));
    const ocl::Sampler sampler(
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, nullptr));
    cl_event marker = nullptr;
    clEnqueueMarkerWithWaitList(fixture.queue, 0, nullptr, &marker);
    const ocl::Event event(marker);

    const std::vector<rec::Remark> leaks = rec::findings(true);
    const std::vector<std::string> kinds = {"context", "command queue", "program", "kernel",
                                            "buffer",  "image",         "sampler", "event"};
    REQUIRE(leaks.size() == kinds.size());
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      CHECK(leaks[i].title == kinds[i] + " never released");
    }
    CHECK(is_line(leaks[4], "calls.cpp", buffer_line));
    CHECK(rec::findings(false).empty());
  }
  check_clean();
}

TEST_CASE("leaks are the answer's own references") {
  Fixture fixture;
  SECTION("a retain counts") {
    clRetainContext(fixture.context);
    check_finding("context never released", "clReleaseContext; 1 is missing");
    clReleaseContext(fixture.context);
    check_clean();
  }
  SECTION("the test's objects do not") {
    const AsTest as_test;
    const ocl::Mem kept(clCreateBuffer(fixture.context, 0, 8, nullptr, nullptr));
    check_clean();
  }
  SECTION("the test may release what the answer made") {
    ocl::Mem handed_over(clCreateBuffer(fixture.context, 0, 8, nullptr, nullptr));
    const AsTest as_test;
    handed_over.reset();
    check_clean();
  }
}

TEST_CASE("a released object is refused, however many have been made since") {
  Fixture fixture;
  const ocl::Kernel kernel = ocl::create_kernel(fixture.program.get(), "swap_pairs");
  cl_mem stale = clCreateBuffer(fixture.context, 0, 8, nullptr, nullptr);
  ocl::set_args(kernel.get(), stale);
  clReleaseMemObject(stale);
  const std::string released_at = "calls.cpp:" + std::to_string(__LINE__ - 1);
  const ocl::Mem newer(clCreateBuffer(fixture.context, 0, 8, nullptr, nullptr));
  SECTION("in a second release") {
    CHECK(clReleaseMemObject(stale) == CL_INVALID_MEM_OBJECT);
    check_only(rec::findings(false), "object released twice", released_at);
  }
  SECTION("in a read") {
    CHECK_THROWS_AS(fixture.read(stale, 8), ocl::Error);
    check_only(rec::findings(false), "use of a released object", released_at);
  }
  SECTION("as a kernel's argument") {
    CHECK(clEnqueueTask(fixture.queue, kernel.get(), 0, nullptr, nullptr) == CL_INVALID_MEM_OBJECT);
    check_only(rec::findings(false), "use of a released object", "argument 0");
  }
}

TEST_CASE("a released program can be had back from its kernel") {
  Fixture fixture;
  {
    const ocl::Kernel kernel = ocl::create_kernel(fixture.program.get(), "copy");
    fixture.program.reset();
    cl_program program = nullptr;
    CL_CHECK(clGetKernelInfo(kernel.get(), CL_KERNEL_PROGRAM, sizeof(void*), &program, nullptr));
    CHECK(ocl::create_kernel(program, "fill") != nullptr);
  }
  check_clean();
}

TEST_CASE("a test cannot count, fail or excuse a function that OpenCL does not have") {
  rec::begin_trial();
  for (const char* name : {"clFinsh", "clfinish", "cl", "", "close", "cudaMemcpy"}) {
    INFO(name);
    CHECK_THROWS_AS(rec::count(name), std::invalid_argument);
    CHECK_THROWS_AS(rec::fail_call(name, 1, CL_OUT_OF_RESOURCES), std::invalid_argument);
    CHECK_THROWS_AS(rec::expect_refusals(name), std::invalid_argument);
  }
  CHECK(rec::count("clFinish") == 0);
  CHECK(rec::count("clSVMAlloc") == 0);
}

TEST_CASE("a missing & in clSetKernelArg is told as that", "[any-library-path]") {
  Fixture fixture;
  const ocl::Kernel copy = ocl::create_kernel(fixture.program.get(), "copy");
  const ocl::Kernel swap = ocl::create_kernel(fixture.program.get(), "swap_red_blue");
  const ocl::Sampler sampler(
      clCreateSampler(fixture.context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, nullptr));
  cl_mem buffer = fixture.buffer(8);
  clSetKernelArg(copy.get(), 0, sizeof(void*), buffer);
  check_only(rec::refusals(), "clSetKernelArg returned CL_INVALID_MEM_OBJECT (-38)",
             "an & is missing: argument 0 (uchar* src) was given the cl_mem itself");
  rec::begin_trial();
  clSetKernelArg(swap.get(), 1, sizeof(void*), sampler.get());
  check_only(rec::refusals(), "clSetKernelArg returned CL_INVALID_SAMPLER (-41)", "&sampler");
  rec::begin_trial();
  clSetKernelArg(copy.get(), 2, sizeof(int), reinterpret_cast<void*>(61));
  check_only(rec::refusals(), "clSetKernelArg returned CL_INVALID_ARG_VALUE (-50)",
             "an & is missing: argument 2 (int count) was given the number 61");
}
