// Streams, events, and the kinds of memory that both sides can use.
#include <vector>

#include "show.hpp"

__global__ void twice(int* values) { values[threadIdx.x] *= 2; }

namespace {

void show_type(const char* label, const void* pointer) {
  cudaPointerAttributes attributes{};
  const auto error = cudaPointerGetAttributes(&attributes, pointer);
  std::printf("%s -> %s, type %d, device %d, on device %d, on host %d\n", label,
              cudaGetErrorName(error), attributes.type, attributes.device,
              attributes.devicePointer == pointer, attributes.hostPointer == pointer);
}

void memory_kinds() {
  std::vector<int> plain(4096, 3);
  int* pinned = nullptr;
  int* managed = nullptr;
  int* device = nullptr;
  int* mapped = nullptr;
  SHOW(cudaHostAlloc(&pinned, 16, cudaHostAllocMapped));
  SHOW(cudaHostAlloc(&mapped, 16, 0xFF));
  SHOW(cudaMallocHost(&mapped, 0));
  SHOW(cudaMallocManaged(&managed, 0));
  SHOW(cudaMallocManaged(&managed, 16));
  SHOW(cudaMalloc(&device, 16));
  show_type("plain", plain.data());
  show_type("pinned", pinned);
  show_type("managed", managed);
  show_type("device", device + 1);

  SHOW(cudaHostGetDevicePointer(&mapped, plain.data(), 0));
  SHOW(cudaHostUnregister(plain.data()));
  SHOW(cudaHostRegister(plain.data(), 0, cudaHostRegisterDefault));
  SHOW(cudaHostRegister(pinned, 16, cudaHostRegisterDefault));
  SHOW(cudaHostRegister(plain.data(), 8192, cudaHostRegisterDefault));
  SHOW(cudaHostRegister(plain.data() + 1, 16, cudaHostRegisterDefault));
  show_type("registered", plain.data());
  SHOW(cudaHostGetDevicePointer(&mapped, plain.data(), 0));
  for (int i = 0; i < 4; ++i) pinned[i] = managed[i] = i;
  for (int* values : {pinned, managed, mapped}) twice<<<1, 4>>>(values);
  SHOW(cudaDeviceSynchronize());
  show_values("pinned", pinned, 4);
  show_values("managed", managed, 4);
  show_values("registered", plain.data(), 5);
  SHOW(cudaMemcpy(device, managed, 16, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(managed, plain.data(), 16, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(managed, device, 16, cudaMemcpyDeviceToHost));
  SHOW(cudaFreeHost(plain.data()));
  SHOW(cudaHostUnregister(plain.data() + 1));
  SHOW(cudaHostUnregister(pinned));
  SHOW(cudaHostUnregister(plain.data()));
  SHOW(cudaFreeHost(managed));
  SHOW(cudaFree(managed));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaFree(device));
}

void streams_and_events() {
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEvent_t untimed = nullptr;
  float ms = -1;
  unsigned flags = 0;
  SHOW(cudaStreamCreate(nullptr));
  SHOW(cudaStreamCreateWithFlags(&first, 0xFF));
  SHOW(cudaStreamCreate(&first));
  SHOW(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
  SHOW(cudaStreamGetFlags(second, &flags));
  SHOW_VALUE(flags);
  SHOW(cudaEventCreateWithFlags(&start, 0xFF));
  SHOW(cudaEventCreate(&start));
  SHOW(cudaEventCreate(&stop));
  SHOW(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  SHOW(cudaEventQuery(start));
  SHOW(cudaEventSynchronize(start));
  SHOW(cudaStreamWaitEvent(second, start));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  SHOW(cudaEventRecord(nullptr));
  cudaGetLastError();

  const std::size_t bytes = 256 << 20;  // long enough that the host is sure to ask too early
  int* host = nullptr;
  int* device = nullptr;
  cudaMallocHost(&host, bytes);
  cudaMalloc(&device, bytes);
  for (int i = 0; i < 4; ++i) host[i] = i;
  twice<<<1, 1>>>(host);  // the first launch of a kernel loads it, which waits
  cudaDeviceSynchronize();
  const cudaError_t early[] = {cudaEventRecord(start, first),
                               cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, first),
                               cudaEventRecord(untimed, first),
                               cudaStreamWaitEvent(second, untimed),
                               cudaEventRecord(stop, second),
                               cudaStreamQuery(first),
                               cudaEventQuery(stop),
                               cudaEventElapsedTime(&ms, start, stop),
                               cudaGetLastError()};
  for (const auto error : early) std::printf("while copying: %s\n", cudaGetErrorName(error));
  twice<<<1, 4, 0, second>>>(device);
  SHOW(cudaMemsetAsync(device, 1, 1, second));
  SHOW(cudaMemcpyAsync(host, device, 16, cudaMemcpyDeviceToHost, second));
  while (cudaStreamQuery(second) == cudaErrorNotReady) {
  }
  show_values("through two streams", host, 4);
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  SHOW_VALUE(ms > 1 && ms < 200);
  SHOW(cudaEventElapsedTime(&ms, stop, start));
  SHOW_VALUE(ms < 0);
  SHOW(cudaEventElapsedTime(&ms, start, untimed));
  SHOW(cudaEventElapsedTime(nullptr, start, stop));
  SHOW(cudaLaunchHostFunc(
      first, [](void* value) { *static_cast<int*>(value) = 7; }, host));
  SHOW(cudaStreamSynchronize(first));
  SHOW_VALUE(host[0]);
  SHOW(cudaStreamSynchronize(cudaStreamPerThread));
  SHOW(cudaStreamSynchronize(cudaStreamLegacy));

  SHOW(cudaStreamDestroy(nullptr));
  SHOW(cudaEventDestroy(nullptr));
  for (cudaStream_t stream : {first, second}) SHOW(cudaStreamDestroy(stream));
  for (cudaEvent_t event : {start, stop, untimed}) SHOW(cudaEventDestroy(event));
  cudaFreeHost(host);
  cudaFree(device);
}

}  // namespace

int main() {
  memory_kinds();
  streams_and_events();
}
