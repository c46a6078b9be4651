// Work that is still queued: its atomics, the calls that return before it ends, and the things that
// it needs.
#include <cufft.h>

#include "twins.hpp"

constexpr int bins = 32;
constexpr std::size_t bytes = bins * sizeof(int);

__global__ void count(int* histogram) { atomicAdd(&histogram[threadIdx.x % bins], 1); }
__global__ void zero(int* values) { values[threadIdx.x] = 0; }
__global__ void copy_values(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x]; }

struct Bench {
  Bench() {
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaMallocHost(&pinned, bytes);
    std::memset(pinned, 0, bytes);
    cudaDeviceSynchronize();
  }
  ~Bench() {
    cudaFreeHost(pinned);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
  }
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  cudaStream_t second_if(bool faulty) const { return faulty ? second : first; }

  Numbers<int> device{bins};
  Numbers<int> other{bins};
  int* pinned = nullptr;
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
};

CASE(reset_in_another_stream) {
  const Bench b;
  // reset_in_another_stream finds stream-race: race between streams
  // reset_in_another_stream says: the kernel count (line
  cudaMemsetAsync(b.device, 0, bytes, b.second_if(faulty));
  count<<<2, 64, 0, b.first>>>(b.device);
}

CASE(reset_by_a_kernel) {
  const Bench b;
  // reset_by_a_kernel finds stream-race: race between streams
  zero<<<1, bins, 0, b.second_if(faulty)>>>(b.device);
  count<<<2, 64, 0, b.first>>>(b.device);
}

CASE(histogram_downloaded_too_soon) {
  const Bench b;
  count<<<2, 64, 0, b.first>>>(b.device);
  // histogram_downloaded_too_soon finds stream-race: race between streams
  cudaMemcpyAsync(b.pinned, b.device, bytes, cudaMemcpyDeviceToHost, b.second_if(faulty));
}

CASE(histogram_read_by_a_kernel) {
  const Bench b;
  count<<<2, 64, 0, b.first>>>(b.device);
  // histogram_read_by_a_kernel finds stream-race: race between streams
  copy_values<<<1, bins, 0, b.second_if(faulty)>>>(b.device, b.other);
}

CASE(histogram_read_by_the_host) {
  const Bench b;
  count<<<2, 64, 0, b.first>>>(b.pinned);
  cudaStreamSynchronize(b.second_if(faulty));
  // histogram_read_by_the_host finds host-race: read of memory that the device is still using
  std::printf("%d\n", b.pinned[3]);
}

CASE(the_host_peeks_before_its_own_atomic) {
  const Bench b;
  count<<<2, 64, 0, b.first>>>(b.pinned);
  // the_host_peeks_before_its_own_atomic finds host-race: read of memory that the device is still using
  const int old = b.pinned[0];
  __sync_val_compare_and_swap(&b.pinned[faulty ? 1 : 0], old, old + 1);
}

__global__ void raise_to(int* most, int value) {
  if (value > *most) atomicMax(most, value);
}
CASE(atomics_of_two_streams) {
  const Bench b;
  count<<<2, 64, 0, b.first>>>(b.device);
  count<<<2, 64, 0, b.second>>>(b.device);
  raise_to<<<1, 1, 0, b.first>>>(b.other, 9);
  raise_to<<<1, 1, 0, b.second>>>(b.other, 5);
  raise_to<<<1, 1, 0, b.second>>>(b.other, 10);
}

template <bool has_fence>
__global__ void publish(int* values) {
  values[1] = 7;
  if constexpr (has_fence) __threadfence_system();
  *static_cast<volatile int*>(values) = 1;
}
CASE(a_kernel_raises_a_flag) {
  const Bench b;
  (faulty ? publish<false> : publish<true>)<<<1, 1, 0, b.first>>>(b.pinned);
  while (*static_cast<volatile int*>(b.pinned) == 0) {
  }
  // a_kernel_raises_a_flag finds host-race: read of memory that the device is still using
  std::printf("%d\n", b.pinned[1]);
}

CASE(pageable_upload_returns_early) {
  const Bench b;
  const std::vector<int> pageable(bins);
  // pageable_upload_returns_early finds stream-race: race between streams
  // pageable_upload_returns_early says: Use cudaMemcpyAsync in that stream
  cudaMemcpy(b.device, faulty ? pageable.data() : b.pinned, bytes, cudaMemcpyHostToDevice);
  copy_values<<<1, bins, 0, b.first>>>(b.device, b.other);
}

CASE(memset_returns_early) {
  const Bench b;
  // memset_returns_early finds stream-race: race between streams
  // memset_returns_early says: Use cudaMemsetAsync in that stream
  cudaMemset(b.device, 0, bytes);
  copy_values<<<1, bins, 0, faulty ? b.first : nullptr>>>(b.device, b.other);
}

CASE(copy_within_the_device_returns_early) {
  const Bench b;
  // copy_within_the_device_returns_early finds stream-race: race between streams
  cudaMemcpy(b.device, b.other, bytes, cudaMemcpyDeviceToDevice);
  if (!faulty) cudaStreamSynchronize(nullptr);
  zero<<<1, bins, 0, b.first>>>(b.other);
}

CASE(a_pageable_upload_waits_for_earlier_work) {
  const Bench b;
  std::vector<int> pageable(bins);
  zero<<<1, bins>>>(b.pinned);
  cudaMemcpy(b.device, pageable.data(), bytes, cudaMemcpyHostToDevice);
  pageable[0] = b.pinned[0];
}

CASE(one_query_is_no_wait) {
  const Bench b;
  zero<<<1, bins, 0, b.first>>>(b.pinned);
  for (int i = 0; i < 4; ++i) cudaGetLastError();  // by the clock, the kernel is now over
  while (cudaStreamQuery(b.first) == cudaErrorNotReady && !faulty) {
  }
  // one_query_is_no_wait finds host-race: read of memory that the device is still using
  std::printf("%d\n", b.pinned[0]);
}

CASE(upload_behind_a_long_queue) {
  const Bench b;
  cudaMemcpyAsync(b.device, b.pinned, bytes, cudaMemcpyHostToDevice, b.first);
  for (int i = 0; i < 400; ++i) zero<<<1, 1, 0, b.first>>>(b.other);
  if (!faulty) cudaStreamSynchronize(b.first);
  // upload_behind_a_long_queue finds host-race: write of memory that the device is still using
  b.pinned[0] = 1;
}

struct Array {
  Array() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    const int zeros[4] = {};
    resource.resType = cudaResourceTypeArray;
    cudaMallocArray(&resource.res.array.array, &format, 4, 1, cudaArraySurfaceLoadStore);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, zeros, 16, 16, 1, cudaMemcpyHostToDevice);
  }
  ~Array() { cudaFreeArray(resource.res.array.array); }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;

  cudaResourceDesc resource{};
};

__global__ void fetch(cudaTextureObject_t texture, int* out) { *out = tex2D<int>(texture, 0, 0); }
CASE(texture_destroyed_in_use) {
  const Array array;
  const Bench b;
  const cudaTextureDesc reading{};
  cudaTextureObject_t used = 0;
  cudaTextureObject_t unused = 0;
  cudaCreateTextureObject(&used, &array.resource, &reading, nullptr);
  cudaCreateTextureObject(&unused, &array.resource, &reading, nullptr);
  fetch<<<1, 1, 0, b.first>>>(used, b.device);
  cudaDestroyTextureObject(unused);
  cudaStreamSynchronize(b.second_if(faulty));
  // texture_destroyed_in_use finds early-release: texture destroyed while queued work uses it
  // texture_destroyed_in_use says: the kernel fetch (line
  cudaDestroyTextureObject(used);
}

__global__ void paint(cudaSurfaceObject_t surface) { surf2Dwrite(1, surface, 0, 0); }
CASE(surface_destroyed_in_use) {
  const Array array;
  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &array.resource);
  paint<<<1, 1>>>(surface);
  if (!faulty) cudaDeviceSynchronize();
  // surface_destroyed_in_use finds early-release: surface destroyed while queued work uses it
  cudaDestroySurfaceObject(surface);
}

CASE(plan_destroyed_in_use) {
  const Numbers<float> data(16);
  auto* const signal = reinterpret_cast<cufftComplex*>(static_cast<float*>(data));
  cufftHandle plan = 0;
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD);
  if (!faulty) cudaDeviceSynchronize();
  // plan_destroyed_in_use finds early-release: plan destroyed while queued work uses it
  cufftDestroy(plan);
}

CASE(stream_ordered_memory_given_to_cudaFree) {
  const Bench b;
  int* values = nullptr;
  cudaMallocAsync(&values, bytes, b.first);
  zero<<<1, bins, 0, b.first>>>(values);
  cudaStreamSynchronize(b.second_if(faulty));
  // stream_ordered_memory_given_to_cudaFree finds early-release: memory freed while queued work uses it
  // stream_ordered_memory_given_to_cudaFree says: Use cudaFreeAsync in that stream
  cudaFree(values);
}

CASE(such_a_cudaFree_is_no_wait) {
  const Bench b;
  int* values = nullptr;
  faulty ? cudaMallocAsync(&values, bytes, b.second) : cudaMalloc(&values, bytes);
  zero<<<1, bins, 0, b.first>>>(b.pinned);
  cudaFree(values);
  // such_a_cudaFree_is_no_wait finds host-race: read of memory that the device is still using
  std::printf("%d\n", b.pinned[0]);
}

CASE(freed_in_another_stream) {
  const Bench b;
  int* values = nullptr;
  cudaMallocAsync(&values, bytes, b.first);
  zero<<<1, bins, 0, b.first>>>(values);
  // freed_in_another_stream finds early-release: memory freed while queued work uses it
  cudaFreeAsync(values, b.second_if(faulty));
}

CASE(used_before_it_is_allocated) {
  const Bench b;
  int* values = nullptr;
  cudaMallocAsync(&values, bytes, b.second_if(faulty));
  // used_before_it_is_allocated finds stream-race: race between streams
  // used_before_it_is_allocated says: in stream 2 allocates
  zero<<<1, bins, 0, b.first>>>(values);
  cudaFreeAsync(values, b.first);
}

CASE(registered_memory_freed_in_use) {
  const Bench b;
  std::vector<int> host(bins);
  int* const values = host.data();
  cudaHostRegister(values, bytes, cudaHostRegisterDefault);
  cudaMemcpyAsync(b.device, values, bytes, cudaMemcpyHostToDevice, b.first);
  if (!faulty) cudaHostUnregister(values);
  // registered_memory_freed_in_use finds early-release: memory freed while queued work uses it
  host = std::vector<int>();
  if (faulty) cudaHostUnregister(values);
}
