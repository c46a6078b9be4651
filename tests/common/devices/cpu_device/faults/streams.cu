// Work that nothing orders: between streams, and between a stream and the host.
#include "twins.hpp"

constexpr int count = 256;
constexpr std::size_t bytes = count * sizeof(int);

__global__ void add_one(int* values) { ++values[threadIdx.x]; }
__global__ void copy_values(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x]; }

struct Bench {
  explicit Bench(unsigned flags = cudaStreamDefault) {
    cudaMallocHost(&pinned, bytes);
    std::memset(pinned, 0, bytes);
    cudaStreamCreateWithFlags(&first, flags);
    cudaStreamCreateWithFlags(&second, flags);
    cudaEventCreate(&event);
  }
  ~Bench() {
    cudaFreeHost(pinned);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    cudaEventDestroy(event);
  }
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  Numbers<int> device{count};
  int* pinned = nullptr;
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t event = nullptr;
};

CASE(read_before_the_download_ends) {
  const Bench b;
  cudaMemcpyAsync(b.pinned, b.device, bytes, cudaMemcpyDeviceToHost, b.first);
  cudaStreamSynchronize(faulty ? b.second : b.first);
  // read_before_the_download_ends finds host-race: read of memory that the device is still using
  std::printf("%d\n", b.pinned[5]);
}

CASE(refilled_during_the_upload) {
  const Bench b;
  cudaMemcpyAsync(b.device, b.pinned, bytes, cudaMemcpyHostToDevice, b.first);
  cudaEventRecord(b.event, b.first);
  while (!faulty && cudaEventQuery(b.event) == cudaErrorNotReady) {
  }
  // refilled_during_the_upload finds host-race: write of memory that the device is still using
  std::memset(b.pinned, 1, bytes);
}

CASE(registered_memory_read_too_soon) {
  const Bench b;
  std::vector<int> host(count);
  cudaHostRegister(host.data(), bytes, cudaHostRegisterDefault);
  cudaMemcpyAsync(host.data(), b.device, bytes, cudaMemcpyDeviceToHost, b.first);
  if (!faulty) cudaDeviceSynchronize();
  // registered_memory_read_too_soon finds host-race: read of memory that the device is still using
  std::printf("%d\n", host[5]);
  cudaHostUnregister(host.data());
}

CASE(managed_memory_read_too_soon) {
  int* values = nullptr;
  cudaMallocManaged(&values, bytes);
  std::memset(values, 0, bytes);
  add_one<<<1, count>>>(values);
  if (!faulty) cudaDeviceSynchronize();
  // managed_memory_read_too_soon finds host-race: read of memory that the device is still using
  std::printf("%d\n", values[5]);
  cudaFree(values);
}

CASE(staged_too_soon) {
  const Bench b;
  std::vector<int> pageable(count);
  int* source = faulty ? pageable.data() : b.pinned;
  cudaLaunchHostFunc(
      b.first, [](void* values) { std::memset(values, 1, bytes); }, source);
  // staged_too_soon finds host-race: copy from pageable memory that is not ready
  cudaMemcpyAsync(b.device, source, bytes, cudaMemcpyHostToDevice, b.first);
  cudaStreamSynchronize(b.first);
}

CASE(kernel_in_another_stream) {
  const Bench b;
  cudaMemcpyAsync(b.device, b.pinned, bytes, cudaMemcpyHostToDevice, b.first);
  cudaEventRecord(b.event, b.first);
  if (!faulty) cudaStreamWaitEvent(b.second, b.event);
  // kernel_in_another_stream finds stream-race: race between streams
  add_one<<<1, count, 0, b.second>>>(b.device);
}

CASE(event_recorded_too_early) {
  const Bench b;
  if (faulty) cudaEventRecord(b.event, b.first);
  add_one<<<1, count, 0, b.first>>>(b.device);
  if (!faulty) cudaEventRecord(b.event, b.first);
  cudaStreamWaitEvent(b.second, b.event);
  // event_recorded_too_early finds stream-race: race between streams
  cudaMemcpyAsync(b.pinned, b.device, bytes, cudaMemcpyDeviceToHost, b.second);
}

// The default stream waits for ordinary streams, and not for non-blocking ones.
CASE(default_stream_does_not_wait) {
  const Bench b(faulty ? cudaStreamNonBlocking : cudaStreamDefault);
  add_one<<<1, count, 0, b.first>>>(b.device);
  // default_stream_does_not_wait finds stream-race: race between streams
  add_one<<<1, count>>>(b.device);
  if (!faulty) add_one<<<1, count, 0, b.second>>>(b.device);
}

CASE(streams_share_reads_and_split_writes) {
  const Bench b;
  const Numbers<int> out(count);
  copy_values<<<1, count / 2, 0, b.first>>>(b.device, out);
  copy_values<<<1, count / 2, 0, b.second>>>(b.device, out + count / 2);
}

CASE(streams_take_alternate_columns) {
  const Bench b;
  cudaMemset2DAsync(b.device, 8, 0, 4, count / 2, b.first);
  cudaMemset2DAsync(b.device + 1, 8, 0, 4, count / 2, b.second);
}

CASE(the_host_uses_the_other_half_and_reads_a_source) {
  const Bench b;
  cudaMemcpyAsync(b.device, b.pinned, bytes / 2, cudaMemcpyHostToDevice, b.first);
  b.pinned[count / 2] = b.pinned[0];
}

CASE(pageable_copies_are_staged) {
  const Bench b;
  std::vector<int> host(count);
  cudaMemcpyAsync(b.device, host.data(), bytes, cudaMemcpyHostToDevice, b.first);
  host[0] = 1;
  cudaMemcpyAsync(host.data(), b.device, bytes, cudaMemcpyDeviceToHost, b.first);
  add_one<<<1, count, 0, b.second>>>(b.device);
  std::printf("%d\n", host[0]);
}
