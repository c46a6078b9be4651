// The recorder's poison, guard zones, access flags and mappings.
#include <algorithm>
#include "fixture.hpp"

namespace {

constexpr std::size_t origin[] = {0, 0, 0};

template <class T>
T info(cl_mem memory, cl_mem_info name) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some of the values are handles
  CL_CHECK(clGetMemObjectInfo(memory, name, sizeof(T), &value, nullptr));
  return value;
}

// The checker leaves alone a program that is linked from two sources.
void hide_from_checker(Fixture& fixture) {
  std::vector<ocl::Program> parts;
  for (const char* source : {kernels, "int unused(void) { return 0; }"}) {
    parts.emplace_back(clCreateProgramWithSource(fixture.context, 1, &source, nullptr, nullptr));
    CL_CHECK(clCompileProgram(parts.back().get(), 0, nullptr, "", 0, nullptr, nullptr, nullptr,
                              nullptr));
  }
  const cl_program inputs[] = {parts[0].get(), parts[1].get()};
  fixture.program.reset(
      clLinkProgram(fixture.context, 0, nullptr, "", 2, inputs, nullptr, nullptr, nullptr));
}

}  // namespace

TEST_CASE("new memory is poisoned, and its guards do not show") {
  Fixture fixture;
  const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR;
  cl_mem buffer = fixture.buffer(37, flags);
  cl_mem image = fixture.image(5, 3);
  CHECK(fixture.read(buffer, 37) == Bytes(37, rec::poison));
  CHECK(fixture.read_image(image, 5, 3) == Bytes(60, rec::poison));
  CHECK(info<std::size_t>(buffer, CL_MEM_SIZE) == 37);
  CHECK(info<std::size_t>(buffer, CL_MEM_OFFSET) == 0);
  CHECK(info<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT) == nullptr);
  CHECK(info<cl_mem_flags>(buffer, CL_MEM_FLAGS) == flags);
  CHECK(info<cl_mem_flags>(image, CL_MEM_FLAGS) == CL_MEM_READ_WRITE);
  check_clean();
}

TEST_CASE("a kernel that the checker cannot run is caught writing outside its buffer") {
  Fixture fixture;
  hide_from_checker(fixture);
  cl_mem src = fixture.buffer_of(ramp(1000));
  cl_mem dst = fixture.buffer(1000);
  SECTION("but not one that stays inside") {
    CL_CHECK(fixture.run("copy", {1024}, src, dst, 1000));
    CHECK(fixture.read(dst, 1000) == ramp(1000));
    CL_CHECK(fixture.run("fill", {1000, 1}, dst, 1000, 0));
    CL_CHECK(fixture.run("swap_pairs", {500}, src));
    CHECK(rec::findings(true).empty());
    CHECK(rec::unchecked_kernels().size() == 3);
  }
  SECTION("copying from one guard to another") {
    CL_CHECK(fixture.run("copy", {1024}, src, dst, 1024));
    check_finding("write past the end of a buffer", ", which holds 1000 bytes");
  }
  SECTION("only swapping the guard's bytes") {
    CL_CHECK(fixture.run("swap_pairs", {501}, dst));
    check_finding("write past the end of a buffer", "bytes 1000 and 1001");
  }
  SECTION("by a work-group of rows") {
    CL_CHECK(fixture.run("fill", {1000, 32}, dst, 1000, 0));
    check_finding("write past the end of a buffer", "bytes 1000 and 31999");
  }
  SECTION("before the start") {
    CL_CHECK(fixture.run("fill", {1000, 1}, dst, 1000, -3));
    check_finding("write before the start of a buffer", "bytes -3 and -1");
  }
}

TEST_CASE("a kernel is held to a buffer's flags") {
  Fixture fixture;
  cl_mem read_only = fixture.buffer_of(ramp(8), CL_MEM_READ_ONLY);
  cl_mem write_only = fixture.buffer(8, CL_MEM_WRITE_ONLY);
  cl_mem either = fixture.buffer_of(ramp(8));
  SECTION("kept") {
    CL_CHECK(fixture.run("copy", {8}, read_only, write_only, 8));
    CHECK(fixture.read(write_only, 8) == ramp(8));
    check_clean();
  }
  SECTION("written though read-only") {
    CL_CHECK(fixture.run("copy", {8}, either, read_only, 8));
    check_finding("write to a CL_MEM_READ_ONLY buffer", "the buffer dst");
  }
  SECTION("also where the checker cannot run it") {
    hide_from_checker(fixture);
    CL_CHECK(fixture.run("fill", {8}, fixture.buffer(8, CL_MEM_READ_ONLY), 0, 0));
    check_finding("write to a CL_MEM_READ_ONLY buffer", "argument 0");
  }
  SECTION("read though write-only") {
    CL_CHECK(fixture.run("copy", {8}, write_only, either, 8));
    check_finding("read of a CL_MEM_WRITE_ONLY buffer", "the buffer src");
  }
}

TEST_CASE("sub-buffers, fills and copies land where they should") {
  Fixture fixture;
  constexpr std::size_t half = 4096;
  cl_mem whole = fixture.buffer_of(Bytes(2 * half, 0));
  cl_mem other = fixture.buffer_of(ramp(12));
  cl_mem image = fixture.image(3, 1);
  const cl_buffer_region second_half{half, half};
  cl_mem part = fixture.keep(
      clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &second_half, nullptr));
  CHECK(info<cl_mem>(part, CL_MEM_ASSOCIATED_MEMOBJECT) == whole);
  CHECK(info<std::size_t>(part, CL_MEM_OFFSET) == half);

  const unsigned char nine = 9;
  const std::size_t pixels[] = {3, 1, 1};
  const std::size_t target[] = {1, 1, 0};
  const std::size_t square[] = {2, 2, 1};
  cl_command_queue queue = fixture.queue;
  CL_CHECK(fixture.run("fill", {2, 1}, part, 0, 0));
  CL_CHECK(clEnqueueFillBuffer(queue, whole, &nine, 1, 1, 2, 0, nullptr, nullptr));
  CL_CHECK(clEnqueueCopyBuffer(queue, other, whole, 4, 3, 1, 0, nullptr, nullptr));
  CL_CHECK(clEnqueueCopyBufferRect(queue, other, whole, origin, target, square, 4, 0, 10, 0, 0,
                                   nullptr, nullptr));
  CL_CHECK(clEnqueueCopyBufferToImage(queue, other, image, 0, origin, pixels, 0, nullptr, nullptr));
  CL_CHECK(
      clEnqueueCopyImageToBuffer(queue, image, whole, origin, pixels, 40, 0, nullptr, nullptr));

  Bytes expected(2 * half, 0);
  expected[half] = expected[half + 1] = 7;
  expected[1] = expected[2] = 9;
  expected[3] = expected[21] = 5;
  expected[11] = 1;
  expected[12] = 2;
  expected[22] = 6;
  std::copy_n(ramp(12).begin(), 12, expected.begin() + 40);
  CHECK((fixture.read(whole, 2 * half) == expected));
  check_clean();
}

TEST_CASE("rectangles keep the pitches and origins of both sides") {
  Fixture fixture;
  cl_mem buffer = fixture.buffer_of(Bytes(12, 0));
  const std::size_t in_buffer[] = {1, 1, 0};
  const std::size_t on_host[] = {2, 0, 0};
  const std::size_t size[] = {2, 2, 1};
  CL_CHECK(clEnqueueWriteBufferRect(fixture.queue, buffer, CL_TRUE, in_buffer, on_host, size, 4, 0,
                                    5, 0, ramp(10).data(), 0, nullptr, nullptr));
  CHECK(fixture.read(buffer, 12) == Bytes{0, 0, 0, 0, 0, 3, 4, 0, 0, 8, 9, 0});
  Bytes host(8, 1);
  CL_CHECK(clEnqueueReadBufferRect(fixture.queue, buffer, CL_FALSE, in_buffer, on_host, size, 4, 0,
                                   4, 0, host.data(), 0, nullptr, nullptr));
  host[4] = 2;  // between the rows, so it is still the program's
  CL_CHECK(clFinish(fixture.queue));
  CHECK(host == Bytes{1, 1, 3, 4, 2, 1, 8, 9});
  check_clean();
}

TEST_CASE("a mapped buffer belongs to the host until it is unmapped") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(ramp(4));
  cl_mem other = fixture.buffer(4);
  unsigned char* mapped = fixture.map(data, CL_MAP_READ | CL_MAP_WRITE, 4);
  mapped[0] += 10;
  SECTION("unmapped in time") {
    fixture.unmap(data, mapped);
    CL_CHECK(fixture.run("swap_pairs", {2}, data));
    CHECK(fixture.read(data, 4) == Bytes{2, 11, 4, 3});
    CHECK(mapped[1] == rec::poison);
    check_clean();
  }
  SECTION("never unmapped") {
    check_finding("mapped region never unmapped", "4 bytes");
    CHECK(rec::findings(false).empty());
    fixture.memory.clear();
    rec::begin_trial();
    check_clean();
  }
  SECTION("given to a kernel") {
    CL_CHECK(fixture.run("copy", {4}, data, other, 4));
    fixture.unmap(data, mapped);
    check_finding("kernel enqueued on a mapped object", "the kernel copy");
  }
  SECTION("read back") {
    fixture.read(data, 4);
    fixture.unmap(data, mapped);
    check_finding("transfer enqueued on a mapped object", "clEnqueueReadBuffer");
  }
  SECTION("written too late") {
    fixture.unmap(data, mapped);
    mapped[2] = 0;
    check_finding("write to a region after its unmap");
  }
}

TEST_CASE("a region mapped for reading may be read by anyone and written by no one") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(ramp(4));
  cl_mem other = fixture.buffer(4);
  unsigned char* mapped = fixture.map(data, CL_MAP_READ, 4);
  SECTION("read") {
    CL_CHECK(fixture.run("copy", {4}, data, other, 4));
    fixture.unmap(data, mapped);
    check_clean();
  }
  SECTION("written by a kernel") {
    CL_CHECK(fixture.run("swap_pairs", {2}, data));
    fixture.unmap(data, mapped);
    check_finding("kernel enqueued on a mapped object", "writes");
  }
  SECTION("written by the host") {
    mapped[0] = 0;
    fixture.unmap(data, mapped);
    check_finding("write to a region mapped for reading");
  }
}

TEST_CASE("a mapped image has padded rows") {
  Fixture fixture;
  Bytes pixels = ramp(128);
  cl_mem image = fixture.image(16, 2, CL_MEM_COPY_HOST_PTR, pixels.data());
  const std::size_t size[] = {16, 2, 1};
  std::size_t pitch_bytes = 0;
  auto* mapped = static_cast<unsigned char*>(
      clEnqueueMapImage(fixture.queue, image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, origin, size,
                        &pitch_bytes, nullptr, 0, nullptr, nullptr, nullptr));
  REQUIRE(mapped != nullptr);
  CHECK(pitch_bytes > 64);
  CHECK(mapped[pitch_bytes] == pixels[64]);
  mapped[pitch_bytes + 1] = pixels[65] = 0;
  fixture.unmap(image, mapped);
  CHECK(fixture.read_image(image, 16, 2) == pixels);
  check_clean();
}

TEST_CASE("the memory behind CL_MEM_USE_HOST_PTR is brought up to date by a map") {
  Fixture fixture;
  Bytes host = ramp(24);
  SECTION("of a buffer") {
    cl_mem data = fixture.buffer(4, CL_MEM_USE_HOST_PTR, host.data());
    CHECK(info<void*>(data, CL_MEM_HOST_PTR) == host.data());
    CL_CHECK(fixture.run("swap_pairs", {2}, data));
    CL_CHECK(clFinish(fixture.queue));
    CHECK(host[0] == 1);
    CHECK(fixture.map(data, CL_MAP_READ, 4) == host.data());
    fixture.unmap(data, host.data());
    CHECK(host[0] == 2);
  }
  SECTION("of an image") {
    cl_mem image = fixture.image(2, 2, CL_MEM_USE_HOST_PTR, host.data(), 12);
    const std::size_t corner[] = {1, 1, 0};
    const std::size_t one[] = {1, 1, 1};
    CHECK(fixture.read_image(image, 2, 2)[8] == host[12]);
    CL_CHECK(clEnqueueWriteImage(fixture.queue, image, CL_TRUE, corner, one, 0, 0,
                                 Bytes(4, 0).data(), 0, nullptr, nullptr));
    std::size_t pitch_bytes = 0;
    CHECK(clEnqueueMapImage(fixture.queue, image, CL_TRUE, CL_MAP_READ, corner, one, &pitch_bytes,
                            nullptr, 0, nullptr, nullptr, nullptr) == &host[16]);
    fixture.unmap(image, &host[16]);
    CHECK(pitch_bytes == 12);
    CHECK(host[16] == 0);
  }
  check_clean();
}
