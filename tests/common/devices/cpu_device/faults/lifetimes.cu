// Memory that nothing wrote, things never given back, and errors never collected.
#include "twins.hpp"

__global__ void accumulate(int* total) {
  // total_never_cleared finds uninitialized: read of memory that nothing wrote
  atomicAdd(total, 1);
}
CASE(total_never_cleared) {
  int* total = nullptr;
  cudaMalloc(&total, sizeof(int));
  if (!faulty) cudaMemset(total, 0, sizeof(int));
  accumulate<<<1, 32>>>(total);
  cudaFree(total);
}

__global__ void half_filled_tile(int* out, unsigned filled) {
  __shared__ int tile[32];
  if (threadIdx.x < filled || blockIdx.x == 0) tile[threadIdx.x] = 1;
  __syncthreads();
  // left_by_the_block_before finds uninitialized: read of shared memory that nothing wrote
  out[blockIdx.x * 32 + threadIdx.x] = tile[31 - threadIdx.x];
}
CASE(left_by_the_block_before) { half_filled_tile<<<2, 32>>>(Numbers<int>(64), faulty ? 16 : 32); }

CASE(result_never_computed) {
  int* result = nullptr;
  int host = 0;
  cudaMalloc(&result, sizeof host);
  if (!faulty) cudaMemset(result, 0, sizeof host);
  // result_never_computed finds uninitialized: copy of memory that nothing wrote
  cudaMemcpy(&host, result, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(result);
}

__global__ void copy_partly_written(uchar4* pixels) {
  pixels[0].x = 1;
  __syncthreads();
  pixels[1] = pixels[0];
}
CASE(a_read_with_one_written_byte) {
  uchar4* pixels = nullptr;
  cudaMalloc(&pixels, 8);
  copy_partly_written<<<1, 1>>>(pixels);
  cudaFree(pixels);
}

CASE(memory_kept) {
  void* memory = nullptr;
  // memory_kept finds leak: memory leak
  cudaMalloc(&memory, 8);
  if (!faulty) cudaFree(memory);
}

CASE(pinned_memory_kept) {
  void* memory = nullptr;
  // pinned_memory_kept finds leak: memory leak
  cudaMallocHost(&memory, 8);
  if (!faulty) cudaFreeHost(memory);
}

CASE(stream_kept) {
  cudaStream_t stream = nullptr;
  // stream_kept finds leak: stream leak
  cudaStreamCreate(&stream);
  if (!faulty) cudaStreamDestroy(stream);
}

CASE(event_kept) {
  cudaEvent_t event = nullptr;
  // event_kept finds leak: event leak
  cudaEventCreate(&event);
  if (!faulty) cudaEventDestroy(event);
}

cudaTextureObject_t texture_of(float* values) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {values, cudaCreateChannelDesc<float>(), 16};
  const cudaTextureDesc reading{};
  cudaTextureObject_t texture = 0;
  // texture_kept finds leak: texture leak
  cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
  return texture;
}
CASE(texture_kept) {
  const Numbers<float> values(4);
  const cudaTextureObject_t texture = texture_of(values);
  if (!faulty) cudaDestroyTextureObject(texture);
}

__global__ void fetch(cudaTextureObject_t texture, float* out) {
  // texture_over_freed_memory finds use-after-free: read of freed memory
  *out = tex1Dfetch<float>(texture, 0);
}
CASE(texture_over_freed_memory) {
  const Numbers<float> kept(4);
  const Numbers<float> out(1);
  const cudaTextureObject_t texture = faulty ? texture_of(Numbers<float>(4)) : texture_of(kept);
  fetch<<<1, 1>>>(texture, out);
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(texture);
}

CASE(a_reset_clears_leaks) {
  float* memory = nullptr;
  cudaStream_t stream = nullptr;
  cudaEvent_t event = nullptr;
  cudaMalloc(&memory, 16);
  cudaStreamCreate(&stream);
  cudaEventCreate(&event);
  texture_of(memory);
  cudaDeviceReset();
}

CASE(second_free) {
  void* memory = nullptr;
  cudaMalloc(&memory, 8);
  cudaFree(memory);
  // second_free finds use-after-free: freed twice
  if (faulty) cudaFree(memory);
}

__global__ void nothing() {}
CASE(launch_too_large) {
  // launch_too_large finds unchecked-launch: launch refused, and nobody asked why
  nothing<<<1, dim3(64, 64)>>>();
  if (!faulty) std::puts(cudaGetErrorName(cudaGetLastError()));
}
