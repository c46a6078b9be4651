// In a file that is compiled with this macro, stream 0 is the calling thread's own.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1
#include <cuda_runtime.h>

#include <cpu_device/inspect.hpp>
#include <harness/catch.hpp>
#include <thread>

TEST_CASE("per-thread default streams serve blocking calls too, and can be captured") {
  cpu_device::begin_trial();
  char* device = nullptr;
  char host = 0;
  cudaMalloc(&device, 4);
  cudaMemsetAsync(device, 0, 1, cudaStreamPerThread);
  cudaMemsetAsync(device, 7, 1);
  cudaMemcpy(&host, device, 1, cudaMemcpyDeviceToHost);
  std::thread([&] { cudaMemset(device + 1, 0, 1); }).join();
  cudaMemsetAsync(device + 2, 0, 1, cudaStreamLegacy);
  const auto& work = cpu_device::counts().work;
  REQUIRE(work.size() == 5);
  CHECK(host == 7);
  CHECK(work[0].stream != 0);
  CHECK(work[1].stream == work[0].stream);
  CHECK(work[2].stream == work[0].stream);
  CHECK(work[3].stream > work[0].stream);
  CHECK(work[4].stream == 0);
  CHECK(cpu_device::calls("cudaMemsetAsync") == 3);
  CHECK(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal) == cudaSuccess);
  CHECK(cpu_device::findings().empty());
  cudaDeviceReset();
}
