#include "scratch.hpp"

#include <map>
#include <mutex>

namespace dmem::detail {

namespace {

// CUDA's default pool gives its memory back at every synchronisation, and getting it again takes
// longer than most operations do. This one keeps up to a sixteenth of the card's memory.
cudaMemPool_t pool_of_current_device() {
  static std::mutex mutex;
  static std::map<int, cudaMemPool_t> pools;
  int device = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  const std::lock_guard<std::mutex> lock(mutex);
  cudaMemPool_t& pool = pools[device];
  if (pool != nullptr) return pool;
  std::size_t free_bytes = 0;
  std::size_t all_bytes = 0;
  CUDA_CHECK(cudaMemGetInfo(&free_bytes, &all_bytes));
  std::uint64_t kept_bytes = all_bytes / 16;
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  CUDA_CHECK(cudaMemPoolCreate(&pool, &properties));
  CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
  return pool;
}

}  // namespace

void* allocate_in_stream(std::size_t bytes, cudaStream_t stream) {
  void* memory = nullptr;
  CUDA_CHECK(cudaMallocFromPoolAsync(&memory, bytes, pool_of_current_device(), stream));
  return memory;
}

}  // namespace dmem::detail
