// Limits, attributes, occupancy, pools, and the launches that are function calls.
#include <unistd.h>

#include <cstdint>

#include "show.hpp"

__global__ void add(int* total, char small, double large) { atomicAdd(total, small + int(large)); }

__global__ void __launch_bounds__(96) tiled(float* out) {
  __shared__ float tile[2500];
  tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

void not_a_kernel(void* result) { *static_cast<cudaError_t*>(result) = cudaStreamQuery(nullptr); }

void launches() {
  Results<int> total(1);
  int* address = total;
  char small = 1;
  double large = 10;
  void* arguments[] = {&address, &small, &large};
  cudaDeviceProp p{};
  cudaGetDeviceProperties(&p, 0);
  SHOW(cudaLaunchKernel(add, 2, 3, arguments));
  SHOW(cudaLaunchKernel(add, 1, 2000, arguments));
  SHOW(cudaLaunchKernel(not_a_kernel, 1, 1, arguments));
  SHOW(cudaLaunchKernel(static_cast<void*>(nullptr), 1, 1, arguments));
  int each = 0;
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, add, 256, 0));
  SHOW_VALUE(each * 256 == p.maxThreadsPerMultiProcessor);
  SHOW(cudaLaunchCooperativeKernel(add, 2, 2, arguments));
  SHOW(cudaLaunchCooperativeKernel(add, each * p.multiProcessorCount + 1, 256, arguments));
  cudaLaunchAttribute together{cudaLaunchAttributeCooperative};
  together.val.cooperative = 1;
  cudaLaunchConfig_t config{};
  config.gridDim = config.blockDim = 2;
  config.attrs = &together;
  config.numAttrs = 1;
  SHOW(cudaLaunchKernelEx(&config, add, total, 2, 1000));
  config.gridDim = 100000;
  SHOW(cudaLaunchKernelEx(&config, add, total, 2, 1000));
  total.show("total");

  cudaFuncAttributes a{};
  SHOW(cudaFuncGetAttributes(&a, not_a_kernel));
  SHOW(cudaFuncGetAttributes(&a, tiled));
  std::printf("%zu %d %d %d\n", a.sharedSizeBytes, a.maxThreadsPerBlock,
              a.maxDynamicSharedSizeBytes, a.preferredShmemCarveout);
  const int room = static_cast<int>(p.sharedMemPerBlockOptin - a.sharedSizeBytes);
  SHOW(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, room + 1));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, tiled, 32, 45000));
  SHOW_VALUE(each);
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, tiled, 128, 0));
  SHOW_VALUE(each > 0);
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, tiled, 32, 20000));
  SHOW_VALUE(each == int(p.sharedMemPerMultiprocessor / 31104));
  SHOW(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  SHOW(cudaFuncSetAttribute(tiled, cudaFuncAttributePreferredSharedMemoryCarveout, 50));
  SHOW(cudaFuncGetAttributes(&a, tiled));
  std::printf("%d %d\n", a.maxDynamicSharedSizeBytes, a.preferredShmemCarveout);
  int blocks = 0;
  SHOW(cudaOccupancyMaxPotentialBlockSize(&blocks, &each, tiled));
  SHOW_VALUE(each);
  SHOW(cudaOccupancyMaxPotentialBlockSize(&blocks, &each, add, 0, 256));
  SHOW_VALUE(each == 256 && blocks * 256 == p.multiProcessorCount * p.maxThreadsPerMultiProcessor);
  SHOW(cudaFuncSetCacheConfig(add, cudaFuncCachePreferL1));

  cudaError_t inside = cudaSuccess;
  cudaLaunchHostFunc(nullptr, not_a_kernel, &inside);
  cudaDeviceSynchronize();
  SHOW(inside);
}

void settings() {
  std::size_t limit = 0;
  for (const cudaLimit which : {cudaLimitStackSize, cudaLimitMallocHeapSize}) {
    SHOW(cudaDeviceGetLimit(&limit, which));
    SHOW_VALUE(limit);
    SHOW(cudaDeviceSetLimit(which, 2 * limit));
    cudaDeviceGetLimit(&limit, which);
    SHOW_VALUE(limit);
  }
  unsigned flags = 0;
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  SHOW(cudaGetDeviceFlags(&flags));
  SHOW_VALUE(flags);
  cudaFuncCache cache{};
  SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferEqual));
  SHOW(cudaDeviceGetCacheConfig(&cache));
  SHOW_VALUE(cache);
  SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone));
  int value = -1;
  SHOW(cudaDeviceCanAccessPeer(&value, 0, 0));
  SHOW_VALUE(value);
  SHOW(cudaDeviceCanAccessPeer(&value, 0, 99));
  SHOW(cudaDeviceEnablePeerAccess(0, 0));
  SHOW(cudaDeviceDisablePeerAccess(0));
  SHOW(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
  std::printf("the sizes of arrays:");
  for (int code = 21; code <= 77; ++code) {
    if ((code > 30 && code < 42) || code == 44 || code == 50 || code == 75 || code == 76) continue;
    cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(code), 0);
    std::printf(" %d", value);
  }
  std::printf("\n");
}

void streams_and_memory() {
  cudaStream_t stream = nullptr;
  int least = 9;
  int greatest = 9;
  int priority = 9;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  SHOW(cudaStreamCreateWithPriority(&stream, cudaStreamDefault, -100));
  SHOW(cudaStreamGetPriority(stream, &priority));
  SHOW_VALUE(least == 0 && greatest < 0 && priority == greatest);

  char* both = nullptr;
  char* device = nullptr;
  char* pinned = nullptr;
  unsigned flags = 0;
  cudaMallocManaged(&both, 4096);
  cudaMalloc(&device, 4096);
  cudaHostAlloc(&pinned, 64, cudaHostAllocPortable);
  SHOW(cudaHostGetFlags(&flags, pinned));
  SHOW_VALUE(flags);
  cudaStreamAttrValue attribute{};
  attribute.accessPolicyWindow = {device, 4096, 2, cudaAccessPropertyPersisting,
                                  cudaAccessPropertyNormal};
  SHOW(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &attribute));
  attribute.accessPolicyWindow.hitRatio = 0.5f;
  SHOW(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &attribute));
  attribute = {};
  SHOW(cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &attribute));
  SHOW_VALUE(attribute.accessPolicyWindow.hitRatio);
  SHOW(cudaStreamAttachMemAsync(stream, both));
  SHOW(cudaStreamAttachMemAsync(stream, device));
  SHOW(cudaStreamAttachMemAsync(nullptr, both));
  SHOW(cudaStreamAttachMemAsync(nullptr, both, 0, cudaMemAttachGlobal));
  SHOW(cudaMemAdvise(both, 4096, cudaMemAdviseSetAccessedBy, {cudaMemLocationTypeDevice, 0}));
  SHOW(cudaMemAdvise(both, 4096, cudaMemAdviseSetAccessedBy, {cudaMemLocationTypeDevice, 99}));
  SHOW(cudaMemAdvise(device, 4096, cudaMemAdviseSetReadMostly, {cudaMemLocationTypeDevice, 0}));
  SHOW(cudaMemPrefetchAsync(both, 4096, {cudaMemLocationTypeHost, 0}, 0, stream));
  SHOW(cudaMemPrefetchAsync(both, 4096, {cudaMemLocationTypeDevice, 99}, 0, stream));
  SHOW(cudaFreeAsync(both, stream));
  cudaMemset(device, 1, 8);
  SHOW(cudaMemcpyPeer(device + 8, 0, device, 0, 8));
  SHOW(cudaMemcpyPeer(device + 8, 99, device, 0, 8));
  static const char constant[8192] = {1};
  SHOW(cudaHostRegister(const_cast<char*>(constant), sizeof constant, 0));

  cudaMemPool_t pool = nullptr;
  cudaMemPoolProps properties{};
  SHOW(cudaMemPoolCreate(&pool, &properties));
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  SHOW(cudaMemPoolCreate(&pool, &properties));
  std::uint64_t bytes = 1 << 30;
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes));
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &bytes));
  char* pooled[2] = {};
  SHOW(cudaMallocFromPoolAsync(&pooled[0], 4096, pool, stream));
  SHOW(cudaMallocAsync(&pooled[1], 1024, pool, stream));
  SHOW(cudaFreeAsync(pooled[0], stream));
  cudaStreamSynchronize(stream);
  for (const auto which : {cudaMemPoolAttrReleaseThreshold, cudaMemPoolAttrUsedMemCurrent,
                           cudaMemPoolAttrUsedMemHigh}) {
    cudaMemPoolGetAttribute(pool, which, &bytes);
    SHOW_VALUE(bytes);
  }
  SHOW(cudaFree(pooled[1]));
  SHOW(cudaMemPoolTrimTo(pool, 0));
  SHOW(cudaMemPoolDestroy(pool));
  SHOW(cudaDeviceGetDefaultMemPool(&pool, 0));
  SHOW(cudaMemPoolDestroy(pool));
  cudaFree(both);
  cudaFree(device);
  cudaFreeHost(pinned);
  cudaStreamDestroy(stream);
}

// The host's own work shows between two events, and not in the time of what comes after it.
void host_time() {
  cudaEvent_t events[3] = {};
  for (cudaEvent_t& event : events) cudaEventCreate(&event);
  cudaEventRecord(events[0]);
  cudaEventSynchronize(events[0]);
  usleep(60000);
  cudaEventRecord(events[1]);
  cudaEventRecord(events[2]);
  cudaEventSynchronize(events[2]);
  float ms[2] = {};
  for (const int i : {0, 1}) cudaEventElapsedTime(&ms[i], events[i], events[i + 1]);
  SHOW_VALUE(ms[0] > 55 && ms[1] < 55);
  for (cudaEvent_t event : events) cudaEventDestroy(event);
}

int main() {
  host_time();
  settings();
  launches();
  streams_and_memory();
  for (int code = 0; code < 1000; ++code) {
    static unsigned hash = 0;
    for (const char* text :
         {cudaGetErrorName(cudaError_t(code)), cudaGetErrorString(cudaError_t(code))}) {
      while (*text != 0) hash = hash * 31 + *text++;
    }
    if (code % 250 == 249) std::printf("the errors up to %d hash to %u\n", code, hash);
  }
}
