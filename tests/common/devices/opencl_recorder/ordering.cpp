// The recorder makes the latest legal timing the actual one.
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "fixture.hpp"

namespace {

ocl::Event start_read(cl_command_queue queue, cl_mem from, Bytes& to, cl_event after = nullptr) {
  cl_event event = nullptr;
  CL_CHECK(clEnqueueReadBuffer(queue, from, CL_FALSE, 0, to.size(), to.data(), after ? 1 : 0,
                               after ? &after : nullptr, &event));
  return ocl::Event(event);
}

ocl::Event start_write(cl_command_queue queue, cl_mem to, const Bytes& from, size_t offset = 0) {
  cl_event event = nullptr;
  CL_CHECK(clEnqueueWriteBuffer(queue, to, CL_FALSE, offset, from.size(), from.data(), 0, nullptr,
                                &event));
  return ocl::Event(event);
}

void wait_on(const ocl::Event& owner) {
  cl_event event = owner.get();
  CL_CHECK(clWaitForEvents(1, &event));
}

cl_int status_of(const ocl::Event& event) {
  cl_int status = CL_QUEUED;
  CL_CHECK(clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                          nullptr));
  return status;
}

void CL_CALLBACK raise_flag(cl_event, cl_int, void* flag) {
  *static_cast<std::atomic<bool>*>(flag) = true;
}

}  // namespace

TEST_CASE("a non-blocking read arrives with any real wait") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(ramp(8));
  cl_command_queue second = fixture.another_queue();
  Bytes host(8, 0);
  Bytes scratch(8);
  ocl::Event read = start_read(fixture.queue, data, host);
  CHECK(host == Bytes(8, 0));
  const std::string way = GENERATE("clFinish", "its event", "a later event", "a dependent event",
                                   "a later blocking call", "polling", "a callback");
  CAPTURE(way);
  if (way == "clFinish") CL_CHECK(clFinish(fixture.queue));
  if (way == "its event") wait_on(read);
  if (way == "a later event") wait_on(start_read(fixture.queue, data, scratch));
  if (way == "a dependent event") wait_on(start_read(second, data, scratch, read.get()));
  if (way == "a later blocking call") fixture.read(data, 1);
  while (way == "polling" && status_of(read) != CL_COMPLETE) std::this_thread::yield();
  if (way == "a callback") {
    std::atomic<bool> done = false;
    CL_CHECK(clSetEventCallback(read.get(), CL_COMPLETE, raise_flag, &done));
    while (!done) std::this_thread::yield();
  }
  CHECK(host == ramp(8));
  read.reset();
  check_clean();
}

TEST_CASE("a non-blocking read never arrives without one") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(ramp(8));
  cl_command_queue second = fixture.another_queue();
  Bytes host(8, 0);
  const Bytes input = ramp(8);
  ocl::Event earlier = start_write(fixture.queue, data, input);
  cl_event event = nullptr;
  clEnqueueReadBuffer(fixture.queue, data, CL_FALSE, 0, 8, host.data(), 0, nullptr, &event);
  const int line = __LINE__ - 1;
  ocl::Event read(event);
  const std::string way = GENERATE("clFlush", "another queue", "an earlier event", "one look");
  CAPTURE(way);
  if (way == "clFlush") CL_CHECK(clFlush(fixture.queue));
  if (way == "another queue") CL_CHECK(clFinish(second));
  if (way == "an earlier event") wait_on(earlier);
  if (way == "one look") CHECK(status_of(read) != CL_COMPLETE);
  read.reset();
  earlier.reset();
  check_finding("non-blocking read never waited for", "8 bytes");
  CHECK(is_line(rec::findings(true).at(0), "ordering.cpp", line));
  rec::begin_trial();
  CL_CHECK(clFinish(fixture.queue));
  CHECK(host == Bytes(8, 0));
}

TEST_CASE("host memory is OpenCL's until the wait") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(Bytes(8, 9));
  cl_mem other = fixture.buffer(8);
  Bytes host = ramp(8);
  SECTION("changed after the wait") {
    wait_on(start_write(fixture.queue, data, host));
    host[5] = 0;
    CHECK(fixture.read(data, 8) == ramp(8));
    check_clean();
  }
  SECTION("changed during a write") {
    start_write(fixture.queue, data, host);
    host[5] = 0;
    CL_CHECK(clFinish(fixture.queue));
    check_finding("host memory changed during a non-blocking write", "byte 5 of 8");
  }
  SECTION("freed during a read") {
    void* page = mmap(nullptr, 8, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CL_CHECK(clEnqueueReadBuffer(fixture.queue, data, CL_FALSE, 0, 8, page, 0, nullptr, nullptr));
    munmap(page, 8);
    CL_CHECK(clFinish(fixture.queue));
    check_finding("host memory changed during a non-blocking read", "freed");
  }
  SECTION("written from, then read into, by one queue") {
    start_write(fixture.queue, other, host);
    start_read(fixture.queue, data, host);
    CHECK(fixture.read(other, 8) == ramp(8));
    CHECK(host == Bytes(8, 9));
    check_clean();
  }
  SECTION("read into, then written from, by one queue") {
    start_read(fixture.queue, data, host);
    start_write(fixture.queue, other, host);
    CHECK(fixture.read(other, 8) == Bytes(8, 9));
    check_clean();
  }
}

TEST_CASE("a non-blocking map is usable after the wait") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(ramp(4));
  unsigned char* mapped = fixture.map(data, CL_MAP_READ | CL_MAP_WRITE, 4, CL_FALSE);
  CHECK(mapped[1] == rec::poison);
  SECTION("waited for") {
    CL_CHECK(clFinish(fixture.queue));
    CHECK(mapped[1] == 2);
    fixture.unmap(data, mapped);
    check_clean();
  }
  SECTION("written first") {
    mapped[1] = 0;
    CL_CHECK(clFinish(fixture.queue));
    fixture.unmap(data, mapped);
    check_finding("host memory changed during a non-blocking map");
  }
  SECTION("not waited for") {
    fixture.unmap(data, mapped);
    CL_CHECK(clFinish(fixture.queue));
    check_finding("non-blocking map never waited for");
  }
}

TEST_CASE("a mapped region may stage a transfer that is queued ahead of its unmap") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(ramp(4));
  cl_mem staging = fixture.buffer(4, CL_MEM_ALLOC_HOST_PTR);
  unsigned char* mapped = fixture.map(staging, CL_MAP_WRITE_INVALIDATE_REGION, 4);
  CL_CHECK(clEnqueueReadBuffer(fixture.queue, data, CL_FALSE, 0, 4, mapped, 0, nullptr, nullptr));
  fixture.unmap(staging, mapped);
  CHECK(fixture.read(staging, 4) == ramp(4));
  check_clean();
}

TEST_CASE("an event has times once it has been waited for, on a profiling queue") {
  const bool profiling = GENERATE(true, false);
  Fixture fixture(profiling ? CL_QUEUE_PROFILING_ENABLE : 0);
  const Bytes host = ramp(8);
  const ocl::Event event = start_write(fixture.queue, fixture.buffer(8), host);
  cl_ulong end = 0;
  const auto ask_time = [&] {
    return clGetEventProfilingInfo(event.get(), CL_PROFILING_COMMAND_END, sizeof end, &end,
                                   nullptr);
  };
  CHECK(ask_time() == CL_PROFILING_INFO_NOT_AVAILABLE);
  check_only(rec::refusals(),
             "clGetEventProfilingInfo returned CL_PROFILING_INFO_NOT_AVAILABLE (-7)",
             profiling ? "has not waited for clEnqueueWriteBuffer" : "CL_QUEUE_PROFILING_ENABLE");
  wait_on(event);
  CHECK(ask_time() == (profiling ? CL_SUCCESS : CL_PROFILING_INFO_NOT_AVAILABLE));
  const rec::Call asked = rec::calls().back();
  CHECK(asked.end_ns == end);
  CHECK(asked.start_ns <= end);
  CHECK((asked.start_ns > 0) == profiling);
}

TEST_CASE("two queues that share a buffer have to be ordered") {
  Fixture fixture;
  cl_mem data = fixture.buffer(8);
  cl_mem other = fixture.buffer(8);
  cl_command_queue second = fixture.another_queue();
  const Bytes input = ramp(4);
  Bytes host(8);
  ocl::Event written = start_write(second, data, input);
  const auto finish = [&] {
    CL_CHECK(clFinish(fixture.queue));
    CL_CHECK(clFinish(second));
    written.reset();
  };
  SECTION("by an event") {
    start_read(fixture.queue, data, host, written.get());
    finish();
    check_clean();
  }
  SECTION("by a wait, after which two readers need no order") {
    wait_on(written);
    CL_CHECK(fixture.run("copy", {8}, data, other, 4));
    start_read(second, data, host);
    finish();
    check_clean();
  }
  SECTION("unless they copy separate ranges") {
    start_write(fixture.queue, data, input, 4);
    finish();
    check_clean();
  }
  SECTION("a kernel after an upload") {
    CL_CHECK(fixture.run("copy", {8}, data, other, 4));
    finish();
    check_finding("unordered commands in two queues",
                  "the kernel copy reads the buffer that clEnqueueWriteBuffer at ordering.cpp:");
  }
  SECTION("a download after a kernel") {
    CL_CHECK(fixture.run("fill", {8, 1}, other, 8, 0));
    start_read(second, other, host);
    finish();
    check_finding("unordered commands in two queues",
                  "clEnqueueReadBuffer reads the buffer that the kernel fill");
  }
}

// A CTest test of its own, which is skipped on a device without such queues.
TEST_CASE("an out-of-order queue orders nothing but across a barrier", "[.out-of-order]") {
  Fixture fixture;
  cl_command_queue_properties supported = 0;
  CL_CHECK(clGetDeviceInfo(fixture.session.device, CL_DEVICE_QUEUE_PROPERTIES, sizeof supported,
                           &supported, nullptr));
  if ((supported & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0) _exit(77);
  cl_mem data = fixture.buffer(8);
  cl_command_queue queue = fixture.another_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  REQUIRE(queue != nullptr);
  const bool with_barrier = GENERATE(true, false);
  const Bytes input = ramp(8);
  Bytes host(8);
  start_write(queue, data, input);
  if (with_barrier) CL_CHECK(clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr));
  start_read(queue, data, host);
  CL_CHECK(clFinish(queue));
  with_barrier ? check_clean() : check_finding("unordered commands in an out-of-order queue");
}

TEST_CASE("commands may wait for a user event that another thread sets") {
  Fixture fixture;
  cl_mem data = fixture.buffer_of(ramp(4));
  Bytes before(4);
  Bytes after(4);
  {
    const ocl::Event gate(clCreateUserEvent(fixture.context, nullptr));
    start_read(fixture.queue, data, before, gate.get());
    CL_CHECK(fixture.run("swap_pairs", {2}, data));
    start_read(fixture.queue, data, after);
    std::thread opener([&] { clSetUserEventStatus(gate.get(), CL_COMPLETE); });
    CHECK(clFinish(fixture.queue) == CL_SUCCESS);
    opener.join();
  }
  CHECK(before == ramp(4));
  CHECK(after == Bytes{2, 1, 4, 3});
  check_clean();
}
