// Stream-ordered memory, and its pools. A pool only counts: every allocation has fresh addresses.
#include "core/findings.hpp"
#include "entry/serve.hpp"
#include "execute/allocations.hpp"
#include "execute/capture.hpp"
#include "execute/host_functions.hpp"

using namespace cpu_device::detail;

namespace {

// By cudaMemPoolAttr. Programs keep pools until they end, so a pool is never a leak.
using Pool = std::array<std::uint64_t, cudaMemPoolAttrUsedMemHigh + 1>;
constexpr Pool fresh_pool = {0, 1, 1, 1};

auto* const default_pool = new_handle<cudaMemPool_t>();
auto* current_pool = default_pool;
auto& pools = *new std::map<cudaMemPool_t, Pool>{{default_pool, fresh_pool}};

Pool& find_pool(cudaMemPool_t handle) {
  require_pointer(handle, "the pool");
  if (pools.count(handle) == 0) refuse_dead_handle("pool");
  return pools[handle];
}

// Memory can be freed in many ways, so what is in use is counted afresh.
Pool& recounted_pool(cudaMemPool_t handle) {
  Pool& pool = find_pool(handle);
  std::uint64_t used = 0;
  for_each_live_allocation(
      [&](Allocation& allocation) { used += allocation.pool == handle ? allocation.bytes : 0; });
  pool[cudaMemPoolAttrUsedMemCurrent] = pool[cudaMemPoolAttrReservedMemCurrent] = used;
  for (const int high : {cudaMemPoolAttrReservedMemHigh, cudaMemPoolAttrUsedMemHigh})
    pool[high] = std::max(pool[high], used);
  return pool;
}

void allocate_in_stream(void** result, std::size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  find_pool(pool);
  if (is_capturing(stream) && bytes != 0) return enqueue(stream, allocation_node(result, bytes));
  if (Allocation* allocation = allocate_into(result, Space::device, bytes)) {
    allocation->is_stream_ordered = true;
    allocation->pool = pool;
    issue(find_stream(stream), [allocation](Stream& in) { note_allocation_in(in, *allocation); });
  }
  recounted_pool(pool);
}

// The first three are an int, and the others have 64 bits.
bool is_switch(cudaMemPoolAttr attribute, const void* value) {
  require_valid(attribute >= 1 && attribute <= cudaMemPoolAttrUsedMemHigh && value != nullptr,
                "there is no such attribute, or the value is null");
  return attribute < cudaMemPoolAttrReleaseThreshold;
}

}  // namespace

cudaError_t cudaMallocAsync(void** devPtr, size_t size, cudaStream_t stream) {
  return serve(__func__, [&] { allocate_in_stream(devPtr, size, current_pool, stream); });
}

cudaError_t cudaMallocFromPoolAsync(void** ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
  return serve(__func__, [&] { allocate_in_stream(ptr, size, memPool, stream); });
}

cudaError_t cudaFreeAsync(void* devPtr, cudaStream_t stream) {
  return serve(__func__, [&] {
    const bool is_for_later = is_capturing(stream);
    if (devPtr != nullptr) enqueue(stream, free_node(devPtr, is_for_later));
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* memPool, const cudaMemPoolProps* poolProps) {
  return serve(__func__, [&] {
    require_pointer(poolProps, "the properties");
    const cudaMemLocation location = poolProps->location;
    require_valid(poolProps->allocType == cudaMemAllocationTypePinned &&
                      location.type != cudaMemLocationTypeInvalid,
                  "allocType or location.type is not set");
    if (location.type != cudaMemLocationTypeDevice)
      refuse_program("the CPU device does not support pools of host memory; use a GPU");
    require_valid(location.id == 0, "the only device is number 0");
    pools[result_at(memPool) = new_handle<cudaMemPool_t>()] = fresh_pool;
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t memPool) {
  return serve(__func__, [&] {
    excuse_if_null(memPool);
    find_pool(memPool);
    require_valid(memPool != default_pool, "the default pool cannot be destroyed");
    pools.erase(memPool);
    if (current_pool == memPool) current_pool = default_pool;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, cudaMemPoolAttr attr, void* value) {
  return serve(__func__, [&] {
    const std::uint64_t number =
        is_switch(attr, value) ? *static_cast<int*>(value) : *static_cast<std::uint64_t*>(value);
    const bool is_high =
        attr == cudaMemPoolAttrReservedMemHigh || attr == cudaMemPoolAttrUsedMemHigh;
    require_valid(attr <= cudaMemPoolAttrReleaseThreshold || (is_high && number == 0),
                  "a count cannot be set, and a high-water mark only to 0");
    find_pool(memPool)[attr] = number;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t memPool, cudaMemPoolAttr attr, void* value) {
  return serve(__func__, [&] {
    const Pool& pool = recounted_pool(memPool);
    if (is_switch(attr, value)) {
      *static_cast<int*>(value) = static_cast<int>(pool[attr]);
    } else {
      *static_cast<std::uint64_t*>(value) = pool[attr];
    }
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t /*minBytesToKeep*/) {
  return serve(__func__, [&] { find_pool(memPool); });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* memPool, int device) {
  return serve(__func__, [&] {
    require_device(device);
    result_at(memPool) = default_pool;
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* memPool, int device) {
  return serve(__func__, [&] {
    require_device(device);
    result_at(memPool) = current_pool;
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t memPool) {
  return serve(__func__, [&] {
    require_device(device);
    find_pool(memPool);
    current_pool = memPool;
  });
}
