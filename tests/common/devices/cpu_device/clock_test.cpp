// The simulated clock: two copy engines, one compute engine, and the price of pageable memory.
#include <cuda_runtime.h>

#include <cpu_device/inspect.hpp>
#include <harness/catch.hpp>
#include <thread>

namespace {

constexpr std::size_t bytes = 24'000'000;  // a millisecond, pinned

struct Bench {
  Bench() {
    cpu_device::begin_trial();
    for (int i = 0; i < 2; ++i) {
      cudaMallocHost(&pinned[i], bytes);
      cudaMalloc(&device[i], bytes);
      cudaMemset(device[i], 0, bytes);
      cudaStreamCreate(&streams[i]);
    }
    cudaDeviceSynchronize();
    start_ms = cpu_device::simulated_ms();
  }
  ~Bench() { cudaDeviceReset(); }

  double host_ms() const { return cpu_device::simulated_ms() - start_ms; }
  double ms_until_idle() const {
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    CHECK(cpu_device::findings().empty());
    return host_ms();
  }
  void upload(int i) const {
    cudaMemcpyAsync(device[i], pinned[i], bytes, cudaMemcpyHostToDevice, streams[i]);
  }
  void download(int i) const {
    cudaMemcpyAsync(pinned[i], device[i], bytes, cudaMemcpyDeviceToHost, streams[i]);
  }

  char* pinned[2] = {};
  char* device[2] = {};
  cudaStream_t streams[2] = {};
  double start_ms = 0;
};

bool is_about(double ms, double expected) { return std::abs(ms - expected) < 0.02; }

}  // namespace

TEST_CASE("an upload and a download overlap") {
  const Bench b;
  b.upload(0);
  b.download(1);
  CHECK(is_about(b.host_ms(), 0));
  CHECK(cpu_device::has_pending_work());
  CHECK(is_about(b.ms_until_idle(), 1));
  CHECK(!cpu_device::has_pending_work());
  const auto& work = cpu_device::counts().work;
  CHECK(work.back().engine == cpu_device::Engine::to_host);
  CHECK(work.back().start_ms < work[work.size() - 2].end_ms);
}

TEST_CASE("two uploads share one engine") {
  const Bench b;
  b.upload(0);
  b.upload(1);
  CHECK(is_about(b.ms_until_idle(), 2));
  const cpu_device::Span second = cpu_device::counts().work.back();
  CHECK(is_about(second.start_ms - second.queued_ms, 1));
  CHECK(!second.is_pageable);
}

TEST_CASE("one stream does one thing at a time") {
  const Bench b;
  b.upload(0);
  b.download(0);
  CHECK(is_about(b.ms_until_idle(), 2));
}

TEST_CASE("work in the default stream separates the other streams") {
  const Bench b;
  b.upload(0);
  cudaMemsetAsync(b.device[0], 0, 1);
  b.download(1);
  CHECK(is_about(b.ms_until_idle(), 2));
}

TEST_CASE("pageable memory is slower, and holds the host up") {
  const Bench b;
  const std::vector<char> pageable(bytes);
  cudaMemcpyAsync(b.device[0], pageable.data(), bytes, cudaMemcpyHostToDevice, b.streams[0]);
  CHECK(is_about(b.host_ms(), 3));
  CHECK(cpu_device::counts().work.back().is_pageable);
}

TEST_CASE("events time the same work the same, every time") {
  const auto measure = [] {
    const Bench b;
    cudaEvent_t events[2] = {};
    for (cudaEvent_t& event : events) cudaEventCreate(&event);
    cudaEventRecord(events[0], b.streams[0]);
    b.upload(0);
    cudaEventRecord(events[1], b.streams[0]);
    float ms = 0;
    CHECK(cudaEventElapsedTime(&ms, events[0], events[1]) == cudaErrorNotReady);
    cudaEventSynchronize(events[1]);
    CHECK(cudaEventElapsedTime(&ms, events[0], events[1]) == cudaSuccess);
    return ms;
  };
  CHECK(is_about(measure(), 1));
  CHECK(measure() == measure());
}

TEST_CASE("in a trial, the host's real work takes no time") {
  const Bench b;
  cudaEvent_t events[2] = {};
  for (cudaEvent_t& event : events) {
    cudaEventCreate(&event);
    cudaEventRecord(event);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  float ms = 1;
  cudaEventSynchronize(events[1]);
  CHECK(cudaEventElapsedTime(&ms, events[0], events[1]) == cudaSuccess);
  CHECK(is_about(ms, 0));
}

TEST_CASE("the branches of a graph overlap, and its launches follow each other") {
  const Bench b;
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t node = nullptr;
  cudaGraphExec_t executable = nullptr;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, b.device[0], b.pinned[0], bytes,
                           cudaMemcpyDefault);
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, b.pinned[1], b.device[1], bytes,
                           cudaMemcpyDefault);
  cudaGraphInstantiate(&executable, graph);
  for (cudaStream_t stream : b.streams) cudaGraphLaunch(executable, stream);
  CHECK(is_about(b.ms_until_idle(), 2));
}

TEST_CASE("a test cannot count or fail a function that the device does not have") {
  cpu_device::begin_trial();
  for (const char* name : {"cudaMemcopy", "cudaMem", "cufftExecC2c", "", "cudaFree cudaFreeHost"}) {
    INFO(name);
    CHECK_THROWS_AS(cpu_device::calls(name), std::invalid_argument);
    CHECK_THROWS_AS(cpu_device::fail_call(name, 1, cudaErrorUnknown), std::invalid_argument);
  }
  for (const char* name : {"cudaGetLastError", "cudaMemcpy2DAsync", "cufftXtExec", "<<<>>>"}) {
    CHECK(cpu_device::calls(name) == 0);
  }
}
