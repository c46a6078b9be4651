// Limits, flags and preferences, which are kept and read back, and the attributes of kernels.
#include <fmt/core.h>

#include <cuda_runtime.h>

#include "core/properties.hpp"
#include "entry/serve.hpp"
#include "execute/kernel_task.hpp"
#include "execute/resource_limits.hpp"

using namespace cpu_device::detail;

namespace {

constexpr std::size_t most_stack_bytes = 512 << 10;

unsigned device_flags = 0;
cudaFuncCache cache_preference = cudaFuncCachePreferNone;
auto& carveouts = *new std::map<const Kernel*, int>;

void require_preference(cudaFuncCache preference) {
  require_valid(preference >= 0 && preference <= cudaFuncCachePreferEqual,
                "there is no such preference");
}

// A program that asks for this gets the true limit on a GPU, so it needs no note about registers.
int tell_most_threads(Kernel& kernel) {
  kernel.most_registers = kernel.least_registers;
  return std::min(most_threads, kernel.bound_threads != 0
                                    ? kernel.bound_threads
                                    : warps_with_registers(kernel.registers) * warp_size);
}

}  // namespace

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return serve(__func__, [&] {
    const unsigned schedule = flags & cudaDeviceScheduleMask;
    require_valid(flags <= cudaDeviceMask && (schedule & (schedule - 1)) == 0,
                  "the flags are wrong");
    device_flags = flags;
  });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return serve(__func__, [&] { result_at(flags) = device_flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return serve(__func__, [&] {
    require_valid(limit != cudaLimitStackSize || value <= most_stack_bytes,
                  "a thread's stack can have at most 512 KiB");
    device_limit(limit) = value;
  });
}

cudaError_t cudaDeviceGetLimit(size_t* pValue, cudaLimit limit) {
  return serve(__func__, [&] { result_at(pValue) = device_limit(limit); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache cacheConfig) {
  return serve(__func__, [&] {
    require_preference(cacheConfig);
    cache_preference = cacheConfig;
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* pCacheConfig) {
  return serve(__func__, [&] { result_at(pCacheConfig) = cache_preference; });
}

// The banks of every current card are four bytes wide, whatever a program asks for.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return serve(__func__, [&] {
    require_valid(config >= 0 && config <= cudaSharedMemBankSizeEightByte, "there is no such size");
  });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* pConfig) {
  return serve(__func__, [&] { result_at(pConfig) = cudaSharedMemBankSizeFourByte; });
}

// There is no cache.
cudaError_t cudaCtxResetPersistingL2Cache() {
  return serve(__func__, [] {});
}

cudaError_t cudaFuncSetCacheConfig(const void* func, cudaFuncCache cacheConfig) {
  return serve(__func__, [&] {
    kernel_at(func);
    require_preference(cacheConfig);
  });
}

cudaError_t cudaFuncSetAttribute(const void* func, cudaFuncAttribute attr, int value) {
  return serve(__func__, [&] {
    Kernel& kernel = kernel_at(func);
    if (attr == cudaFuncAttributePreferredSharedMemoryCarveout) {
      require_valid(value >= -1 && value <= 100, "the carveout is a percentage, or -1");
      carveouts[&kernel] = value;
      return;
    }
    require_valid(attr == cudaFuncAttributeMaxDynamicSharedMemorySize,
                  "there is no such attribute");
    const std::size_t most = properties().sharedMemPerBlockOptin - kernel.static_shared_bytes;
    require_valid(value >= 0 && std::size_t(value) <= most,
                  fmt::format("a block can have at most {} bytes", most));
    kernel.dynamic_shared_limit = value;
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attr, const void* func) {
  return serve(__func__, [&] {
    Kernel& kernel = kernel_at(func);
    cudaFuncAttributes& result = result_at(attr) = {};
    result.sharedSizeBytes = kernel.static_shared_bytes;
    result.localSizeBytes = kernel.local_bytes;
    result.maxThreadsPerBlock = tell_most_threads(kernel);
    result.numRegs = kernel.registers;
    result.ptxVersion = result.binaryVersion = 10 * properties().major + properties().minor;
    result.maxDynamicSharedSizeBytes = static_cast<int>(kernel.dynamic_shared_limit);
    result.preferredShmemCarveout = carveouts.try_emplace(&kernel, -1).first->second;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, const void* func,
                                                          int blockSize, size_t dynamicSMemSize) {
  return serve(__func__, [&] {
    require_valid(blockSize >= 1, "a block needs a thread");
    result_at(numBlocks) = resident_blocks(kernel_at(func), blockSize, dynamicSMemSize);
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* dynamicSmemSize, const void* func,
                                                      int numBlocks, int blockSize) {
  return serve(__func__, [&] {
    const Kernel& kernel = kernel_at(func);
    require_valid(
        blockSize >= 1 && numBlocks >= 1 && resident_blocks(kernel, blockSize, 0) >= numBlocks,
        "a multiprocessor cannot hold so many such blocks");
    std::size_t bytes = kernel.dynamic_shared_limit;
    while (resident_blocks(kernel, blockSize, bytes) < numBlocks) --bytes;
    result_at(dynamicSmemSize) = bytes;
  });
}

cudaError_t cpu_device::detail::suggest_block_size(
    int* least_blocks, int* threads, const void* kernel,
    size_t (*shared_bytes)(void* context, int threads), void* context, int thread_limit) {
  return serve("cudaOccupancyMaxPotentialBlockSize", [&] {
    Kernel& found = kernel_at(kernel);
    const int most = thread_limit > 0 ? std::min(thread_limit, tell_most_threads(found))
                                      : tell_most_threads(found);
    int most_resident = result_at(least_blocks) = result_at(threads) = 0;
    for (int size = most; size > 0; size = (size - 1) / warp_size * warp_size) {
      const int blocks = resident_blocks(found, size, shared_bytes(context, size));
      if (blocks * size <= most_resident) continue;
      most_resident = blocks * size;
      *threads = size;
      *least_blocks = blocks * properties().multiProcessorCount;
    }
  });
}
