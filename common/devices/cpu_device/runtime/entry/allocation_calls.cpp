// cudaMalloc and its relatives.
#include <fmt/core.h>

#include "execute/submit.hpp"
#include "entry/serve.hpp"
#include "state/arena.hpp"
#include "core/findings.hpp"
#include "state/timeline.hpp"

using namespace cpu_device;
using namespace cpu_device::detail;

namespace {

constexpr std::size_t pitch_alignment = 512;

Allocation* allocate_into(void** result, Space space, std::size_t bytes) {
  require_pointer(result, "the address to store the pointer at");
  *result = nullptr;
  if (bytes == 0) return nullptr;
  Allocation& allocation = allocate(space, bytes);
  *result = pointer_to(allocation.base);
  ++counts_of_caller().allocations;
  spend_host_time(allocation_seconds + (space == Space::pinned ? pinning_seconds(bytes) : 0));
  return &allocation;
}

std::size_t saturating_product(std::size_t a, std::size_t b) {
  std::size_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

// Returns the pitch.
std::size_t allocate_rows(void** result, std::size_t row_bytes, std::size_t rows) {
  require_valid(row_bytes <= SIZE_MAX - pitch_alignment,
                "the width is absurdly large; was it negative?");
  const std::size_t pitch = (row_bytes + pitch_alignment - 1) / pitch_alignment * pitch_alignment;
  Allocation* allocation = allocate_into(result, Space::device, saturating_product(pitch, rows));
  if (allocation == nullptr) return 0;
  allocation->pitch_bytes = pitch;
  allocation->row_bytes = row_bytes;
  return pitch;
}

void free_allocation(void* pointer, bool pinned) {
  if (pointer == nullptr) return;
  Allocation* allocation = slot_owner(pointer);
  require_valid(allocation != nullptr && allocation->variable == nullptr,
                "this pointer did not come from a CUDA allocation");
  if (!allocation->live) {
    const std::string detail =
        describe(*allocation) + " was already freed" + line_suffix(allocation->freed_at);
    report(Check::use_after_free, current_call().stack, "freed twice", detail);
    throw Refusal{cudaErrorInvalidValue, detail};
  }
  if (pointer != pointer_to(allocation->base)) {
    throw Refusal{cudaErrorInvalidValue, "this is not the start of " + describe(*allocation)};
  }
  if (pinned != (allocation->space == Space::pinned)) {
    throw Refusal{cudaErrorInvalidValue, fmt::format("{} is freed with {}", describe(*allocation),
                                                     pinned ? "cudaFree" : "cudaFreeHost")};
  }
  release(*allocation);
}

}  // namespace

cudaError_t cudaMalloc(void** devPtr, size_t size) {
  return serve(__func__, [&] { allocate_into(devPtr, Space::device, size); });
}

cudaError_t cudaMallocPitch(void** devPtr, size_t* pitch, size_t width, size_t height) {
  return serve(__func__, [&] {
    require_pointer(pitch, "the address to store the pitch at");
    *pitch = allocate_rows(devPtr, width, height);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitchedDevPtr, cudaExtent extent) {
  return serve(__func__, [&] {
    require_pointer(pitchedDevPtr, "the address to store the cudaPitchedPtr at");
    pitchedDevPtr->pitch = allocate_rows(&pitchedDevPtr->ptr, extent.width,
                                         saturating_product(extent.height, extent.depth));
    pitchedDevPtr->xsize = extent.width;
    pitchedDevPtr->ysize = extent.height;
  });
}

cudaError_t cudaMallocManaged(void** devPtr, size_t size, unsigned flags) {
  return serve(__func__, [&] {
    require_valid(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost,
                  "the flags are not a cudaMemAttach value");
    allocate_into(devPtr, Space::managed, size);
  });
}

cudaError_t cudaMallocHost(void** ptr, size_t size) {
  return serve(__func__, [&] { allocate_into(ptr, Space::pinned, size); });
}

cudaError_t cudaHostAlloc(void** ptr, size_t size, unsigned flags) {
  return serve(__func__, [&] {
    require_valid(
        flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined),
        "the flags are not cudaHostAlloc values");
    allocate_into(ptr, Space::pinned, size);
  });
}

cudaError_t cudaFree(void* devPtr) {
  return serve(__func__, [&] {
    if (devPtr != nullptr) wait_for_device();
    free_allocation(devPtr, false);
  });
}

cudaError_t cudaMallocAsync(void** devPtr, size_t size, cudaStream_t stream) {
  return serve(__func__, [&] {
    find_stream(stream);
    allocate_into(devPtr, Space::device, size);
  });
}

// To other streams, freeing is as good as writing.
cudaError_t cudaFreeAsync(void* devPtr, cudaStream_t stream) {
  return serve(__func__, [&] {
    Stream& queue = find_stream(stream);
    free_allocation(devPtr, false);
    if (devPtr == nullptr) return;
    Footprint freed;
    freed.writes.add(slot_owner(devPtr)->base, slot_owner(devPtr)->bytes);
    submit(queue, {Engine::compute, 0, freed, ""});
  });
}

cudaError_t cudaFreeHost(void* ptr) {
  return serve(__func__, [&] {
    if (ptr != nullptr) wait_for_device();
    free_allocation(ptr, true);
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return serve(__func__, [&] {
    if (free != nullptr) *free = device_memory_bytes - device_bytes_in_use();
    if (total != nullptr) *total = device_memory_bytes;
  });
}
