// Calls that fail unnoticed: a status that is never read, a time that is read too soon, and CUDA
// inside a host function.
#include <cufft.h>

#include <memory>
#include <string>
#include <thread>

#include "twins.hpp"

constexpr std::size_t too_many_bytes = std::size_t{1} << 50;

void look_at(int status) { std::printf("%d\n", status); }

CASE(copy_with_a_pitch_of_zero) {
  const Numbers<float> rows(8);
  const std::vector<float> row(4);
  // copy_with_a_pitch_of_zero finds unchecked-call: cudaMemcpy2D refused, and nobody asked why
  // copy_with_a_pitch_of_zero says: returned cudaErrorInvalidPitchValue, which the program ignored
  cudaMemcpy2D(rows, 16, row.data(), 0, 16, 2, cudaMemcpyHostToDevice);
  if (!faulty) look_at(cudaGetLastError());
}

CASE(allocation_through_a_typed_overload) {
  float* memory = nullptr;
  // allocation_through_a_typed_overload finds unchecked-call: cudaMalloc refused, and nobody asked why
  if (faulty) (void)cudaMalloc(&memory, too_many_bytes);
  if (!faulty && cudaMalloc(&memory, too_many_bytes) != cudaSuccess) std::puts("no room");
}

CASE(allocation_judged_by_its_pointer) {
  float* tested = nullptr;
  float* used = nullptr;
  cudaMalloc(&tested, too_many_bytes);
  if (tested == nullptr) std::puts("no room");
  // allocation_judged_by_its_pointer finds unchecked-call: cudaMallocHost refused, and nobody asked why
  cudaMallocHost(&used, faulty ? too_many_bytes : 4);
  std::printf("%p\n", static_cast<void*>(used));
  if (used != nullptr) cudaFreeHost(used);
}

CASE(status_stored_and_never_read) {
  int host = 0;
  // status_stored_and_never_read finds unchecked-call: cudaMemset refused, and nobody asked why
  // status_stored_and_never_read says: stored and never read
  const cudaError_t status = cudaMemset(&host, 0, sizeof host);
  const cudaError_t copy = status;
  if (!faulty) look_at(copy);
}

CASE(status_overwritten_in_a_loop) {
  cudaError_t status = cudaSuccess;
  for (const int device : {7, 0}) {
    // status_overwritten_in_a_loop finds unchecked-call: cudaSetDevice refused, and nobody asked why
    status = cudaSetDevice(device);
    if (!faulty && status != cudaSuccess) break;
  }
  look_at(status);
}

cudaError_t clear(void* memory, bool says_so) {
  const Numbers<int> with_a_destructor(1);
  // status_of_a_helper finds unchecked-call: cudaMemsetAsync refused, and nobody asked why
  const cudaError_t status = memory != nullptr ? cudaMemsetAsync(memory, 0, 4) : cudaSuccess;
  if (says_so && status != cudaSuccess) std::puts("cannot clear");
  return status;
}
CASE(status_of_a_helper) {
  int host = 0;
  clear(&host, !faulty);
  look_at(clear(&host, false));
}

CASE(last_error_of_another_thread) {
  std::thread([faulty] {
    // last_error_of_another_thread finds unchecked-call: cudaSetDevice refused, and nobody asked why
    cudaSetDevice(3);
    if (!faulty) look_at(cudaPeekAtLastError());
  }).join();
  look_at(cudaGetLastError());
}

CASE(cufft_has_no_last_error) {
  cufftHandle plan = 0;
  // cufft_has_no_last_error finds unchecked-call: cufftPlan1d refused, and nobody asked why
  // cufft_has_no_last_error says: CUFFT_INVALID_SIZE
  const cufftResult result = cufftPlan1d(&plan, 0, CUFFT_C2C, 1);
  look_at(faulty ? static_cast<int>(cudaGetLastError()) : static_cast<int>(result));
}

CASE(statuses_that_are_read_in_other_ways) {
  const cudaError_t first = cudaSetDevice(1);
  const cudaError_t second = cudaSetDevice(2);
  look_at(first);
  switch (second) {
    case cudaErrorInvalidDevice:
      std::puts("no such device");
      break;
    default:
      break;
  }
  const cudaError_t listed[] = {cudaSetDevice(3)};
  look_at(listed[0]);
  const cudaError_t captured = cudaSetDevice(4);
  [&] { look_at(captured); }();
}

CASE(destroying_nothing_needs_no_check) {
  cudaEventDestroy(nullptr);
  cudaStreamDestroy(nullptr);
  cudaGraphDestroy(nullptr);
  cufftDestroy(0);
}

__global__ void nothing() {}

struct Stopwatch {
  Stopwatch() {
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    nothing<<<1, 1>>>();
  }
  ~Stopwatch() {
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
  }
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  float ms = 0;
};

CASE(time_read_too_soon) {
  Stopwatch watch;
  cudaEventRecord(watch.stop);
  cudaEventSynchronize(faulty ? watch.start : watch.stop);
  // time_read_too_soon finds early-timing: time of an event read before waiting for it
  // time_read_too_soon says: Call cudaEventSynchronize
  look_at(cudaEventElapsedTime(&watch.ms, watch.start, watch.stop));
}

CASE(wait_before_the_record) {
  Stopwatch watch;
  if (faulty) cudaDeviceSynchronize();
  cudaEventRecord(watch.stop);
  if (!faulty) cudaDeviceSynchronize();
  // wait_before_the_record finds early-timing: time of an event read before waiting for it
  cudaEventElapsedTime(&watch.ms, watch.start, watch.stop);
}

CASE(other_ways_to_wait_for_a_time) {
  Stopwatch watch;
  const Numbers<float> device(1);
  cudaEventRecord(watch.stop);
  while (cudaEventElapsedTime(&watch.ms, watch.start, watch.stop) == cudaErrorNotReady) {
  }
  cudaEventRecord(watch.stop);
  cudaMemcpy(&watch.ms, device, sizeof(float), cudaMemcpyDeviceToHost);
  cudaEventElapsedTime(&watch.ms, watch.start, watch.stop);

  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  cudaEventRecord(watch.stop, stream);
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaDeviceSynchronize();
  cudaEventElapsedTime(&watch.ms, watch.start, watch.stop);
}

void free_memory(void* memory) {
  // free_in_a_host_function finds host-function: cudaFree is called inside a host function
  // free_in_a_host_function says: Queue the call in the stream after the function
  if (memory != nullptr) look_at(cudaFree(memory));
}
CASE(free_in_a_host_function) {
  const Numbers<int> memory(1);
  cudaLaunchHostFunc(nullptr, free_memory, faulty ? static_cast<int*>(memory) : nullptr);
}

void launch_again(cudaStream_t stream, cudaError_t status, void* faulty) {
  std::puts(cudaGetErrorString(status));
  // launch_in_a_callback finds host-function: the launch is inside a host function
  if (faulty != nullptr) nothing<<<1, 1, 0, stream>>>();
}
CASE(launch_in_a_callback) {
  cudaStreamAddCallback(nullptr, launch_again, faulty ? &faulty : nullptr, 0);
}
