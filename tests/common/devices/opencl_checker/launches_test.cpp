// What the checker is told of a launch: its source, its range and its arguments.
#include <unistd.h>

#include <cstring>
#include <sys/files.hpp>

#include "fixture.hpp"

namespace {

// Builds `source`, and launches its kernel `k` over one item more than its buffer holds.
rec::Remark overrun_in(const std::string& source, const char* options = "") {
  Fixture fixture;
  const char* text = source.c_str();
  fixture.program.reset(clCreateProgramWithSource(fixture.context, 1, &text, nullptr, nullptr));
  CL_CHECK(clBuildProgram(fixture.program.get(), 0, nullptr, options, nullptr, nullptr));
  cl_mem bytes = fixture.buffer(8);
  CL_CHECK(fixture.run("k", {9}, bytes));
  check_finding("write past the end of a buffer", "work-item 8 wrote byte 8 of the buffer bytes");
  return rec::findings(true).at(0);
}

cl_mem part_of(Fixture& fixture, cl_mem whole, std::size_t offset, std::size_t size) {
  const cl_buffer_region region{offset, size};
  return fixture.keep(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
}

template <typename Work>
std::string output_of(Work work) {
  const sys::TempDir folder;
  const std::string file = folder.path() / "output";
  std::fflush(stdout);
  const int original = dup(STDOUT_FILENO);
  const bool is_open = std::freopen(file.c_str(), "w", stdout) != nullptr;
  work();
  std::fflush(stdout);
  dup2(original, STDOUT_FILENO);
  close(original);
  return is_open ? sys::read_file(file) : "";
}

}  // namespace

#define TEXT_OF(...) #__VA_ARGS__

TEST_CASE("the line is found however the source is written") {
  // clang-format off
  CHECK(is_line(overrun_in("kernel void k(global uchar* bytes) {"  // no line ends
                           "  const size_t i = get_global_id(0);"
                           "  bytes[i] = 1;"
                           "}"), "launches_test.cpp", __LINE__ - 1));
  CHECK(is_line(overrun_in(std::string("#define VALUE ") + std::to_string(2) + "\n" +
                           "kernel void k(global uchar* bytes) { // \"two\"\n"
                           "\tbytes[get_global_id(0)] = VALUE + OTHER;\n"
                           "}\n", "-cl-mad-enable -D OTHER=1"), "launches_test.cpp", __LINE__ - 1));
  const std::string quoted = TEXT_OF(
      kernel void k(global uchar* bytes) {
        bytes[get_global_id(0)] = 3;
      });
  CHECK(is_line(overrun_in(quoted), "launches_test.cpp", __LINE__ - 2));
  // clang-format on
}

TEST_CASE("a line that is not in the user's file is quoted at the launch") {
  Fixture fixture;
  cl_mem bytes = fixture.buffer(8);
  const char* made = "kernel~void~k(global~uchar*~to)~{\n~to[get_global_id(0)~+~1]~=~0;\n}";
  fixture.program =
      ocl::build_program(fixture.context, fixture.session.device, sys::replace_all(made, "~", " "));
  rec::begin_trial();
  CL_CHECK(fixture.run("k", {8}, bytes));
  check_finding("write past the end of a buffer", "at line 2 of its source:\n  to[get");
  CHECK(sys::contains(rec::findings(true).at(0).place, "fixture.hpp:"));
}

TEST_CASE("a sub-buffer has its own bounds, and arguments that overlap are the same memory") {
  Fixture fixture;
  cl_mem whole = fixture.buffer_of(ramp(4096));
  cl_mem first = part_of(fixture, whole, 0, 1024);
  cl_mem second = part_of(fixture, whole, 1024, 1024);
  CL_CHECK(fixture.run("copy", {1024}, first, second, 1024));
  CL_CHECK(fixture.run("copy", {1024}, whole, second, 1024));
  check_clean();
  CL_CHECK(fixture.run("copy", {1025}, first, part_of(fixture, whole, 2048, 2048), 1025));
  check_finding("read past the end of a buffer", "byte 1024 of the buffer src (1024 bytes)");
  CL_CHECK(fixture.run("copy", {2048}, whole, part_of(fixture, whole, 1024, 2048), 2048));
  check_finding("race in global memory", "the buffer src or dst");
}

TEST_CASE("which bytes are written is followed through transfers, copies and kernels") {
  Fixture fixture;
  cl_mem a = fixture.buffer(16);
  cl_mem b = fixture.buffer(16);
  cl_mem c = fixture.buffer(16);
  CL_CHECK(
      clEnqueueWriteBuffer(fixture.queue, a, CL_TRUE, 0, 8, ramp(8).data(), 0, nullptr, nullptr));
  CL_CHECK(fixture.run("fill", {4}, a, 0, 8));
  CL_CHECK(clEnqueueCopyBuffer(fixture.queue, a, b, 0, 0, 16, 0, nullptr, nullptr));
  CL_CHECK(fixture.run("copy", {16}, b, c, 12));
  check_clean();
  CL_CHECK(fixture.run("copy", {16}, b, c, 13));
  check_finding("read of memory that nothing wrote", "byte 12 of the buffer src");
}

TEST_CASE("the range, structs, vectors and printf reach the checker's run") {
  Fixture fixture;
  fixture.program = ocl::build_program(fixture.context, fixture.session.device, R"(
    typedef struct { char small; float2 pair; int large; } Settings;
    kernel void inner(global int* out, int at, int value) { out[at] = value; }
    kernel void show(global int* out, char tiny, Settings settings, int3 three, global int* none) {
      if (get_global_id(0) != 12 || get_global_id(1) != 21) return;
      printf("%u %lu %lu %d %v2hlf %#x %v3hld %s %d%%\n", get_work_dim(), get_global_size(0),
             get_global_offset(1), tiny + settings.small, settings.pair, settings.large, three,
             "text", none == 0);
      inner(out, 0, 7);
      inner(out, 1, 8);
    })");
  const struct {
    cl_char small;
    cl_float2 pair;
    cl_int large;
  } settings = {-3, {{0.5F, 2}}, 255};
  const cl_int3 three = {{1, -2, 3}};
  cl_mem out = fixture.buffer(4);
  const ocl::Kernel kernel = ocl::create_kernel(fixture.program.get(), "show");
  ocl::set_args(kernel.get(), out, cl_char{-1}, settings, three, cl_mem{});
  const std::size_t offset[] = {10, 20};
  const std::size_t global[] = {307, 2};
  CHECK(output_of([&] {
          clEnqueueNDRangeKernel(fixture.queue, kernel.get(), 2, offset, global, nullptr, 0,
                                 nullptr, nullptr);
        }) == "2 307 20 -4 0.500000,2.000000 0xff 1,-2,3 text 1%\n");
  check_only(rec::findings(false), "write past the end of a buffer", "work-item (12,21)");
  CHECK(fixture.read(out, 4) == Bytes{7, 0, 0, 0});
}

TEST_CASE("a local size that is left open is tried as a large one, or as the required one") {
  Fixture fixture;
  fixture.program = ocl::build_program(fixture.context, fixture.session.device, R"(
    kernel void open(global uchar* out) {
      local uchar tile[16];
      tile[get_local_id(0)] = 0;
    }
    kernel __attribute__((reqd_work_group_size(16, 1, 1))) void required(global uchar* out) {
      local uchar tile[16];
      tile[get_local_id(0)] = 1;
    })");
  cl_mem out = fixture.buffer(1);
  fixture.run("required", {96}, out);  // some drivers refuse it
  CHECK(rec::findings(true).empty());
  CL_CHECK(fixture.run("open", {96}, out));
  check_finding("write out of bounds in local memory", "may choose work-groups of 96");
}

// PoCL 5 aborts on wait_group_events, so each of these launches has a finding that keeps it away.
TEST_CASE("an asynchronous copy has bounds, and needs its wait") {
  Fixture fixture;
  fixture.program = ocl::build_program(fixture.context, fixture.session.device, R"(
    kernel void every_second(global const uchar* in, global uchar* out, int waits) {
      local uchar tile[8];
      event_t copy = async_work_group_strided_copy(tile, in + 1, 8, 2, 0);
      if (waits) wait_group_events(1, &copy);
      tile[get_local_id(0)] += 100;
      barrier(CLK_LOCAL_MEM_FENCE);
      copy = async_work_group_copy(out, tile, 8, 0);
      wait_group_events(1, &copy);
    })");
  cl_mem in = fixture.buffer_of(ramp(16));
  cl_mem out = fixture.buffer(7);
  CL_CHECK(fixture.run("every_second", {8}, in, out, 1));
  check_finding("write past the end of a buffer", "byte 7 of the buffer out");
  CHECK(fixture.read(out, 7) == Bytes{102, 104, 106, 108, 110, 112, 114});
  CL_CHECK(fixture.run("every_second", {8}, in, fixture.buffer(8), 0));
  CHECK(sys::contains(as_text(rec::findings(true)), "is complete only after wait_group_events"));
}

TEST_CASE("a launch that a user event holds up is checked when the event is set") {
  Fixture fixture;
  cl_mem src = fixture.buffer_of(ramp(8));
  cl_mem dst = fixture.buffer(16);
  {
    const ocl::Event go(clCreateUserEvent(fixture.context, nullptr));
    cl_event gate = go.get();
    CL_CHECK(clEnqueueBarrierWithWaitList(fixture.queue, 1, &gate, nullptr));
    CL_CHECK(fixture.run("copy", {16}, src, dst, 9));
    CL_CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
  }
  CL_CHECK(clFinish(fixture.queue));
  check_finding("read past the end of a buffer");
}

TEST_CASE("a source may be OpenCL C 3.0") {
  overrun_in("kernel void k(global uchar* bytes) { bytes[get_global_id(0)] = 4; }",
             "-cl-std=CL3.0");
}

TEST_CASE("a launch's work is counted") {
  Fixture fixture;
  cl_mem src = fixture.buffer_of(ramp(300));
  CL_CHECK(fixture.run("copy", {1000}, src, fixture.buffer(300), 300));
  const rec::Call launch = rec::answer_calls("clEnqueueNDRangeKernel").at(0);
  CHECK(launch.accesses == 600);
  CHECK(launch.most_steps == 2);
  CHECK(launch.busy_work_items == 300);
}
