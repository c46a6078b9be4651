// cudaMalloc and its relatives.
#include "checks/early_release.hpp"
#include "entry/serve.hpp"
#include "execute/allocations.hpp"
#include "execute/capture.hpp"
#include "execute/host_functions.hpp"
#include "execute/submit.hpp"

using namespace cpu_device::detail;

namespace {

constexpr std::size_t pitch_alignment = 512;

Allocation* allocate_now(void** result, Space space, std::size_t bytes) {
  refuse_if_unsafe_in_capture();
  return allocate_into(result, space, bytes);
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
  Allocation* allocation = allocate_now(result, Space::device, saturating_product(pitch, rows));
  if (allocation == nullptr) return 0;
  allocation->pitch_bytes = pitch;
  allocation->row_bytes = row_bytes;
  return pitch;
}

void free_now(void* pointer, bool pinned) {
  if (pointer == nullptr) return;
  refuse_if_unsafe_in_capture();
  const Allocation* const allocation = live_holder(pointer);
  if (allocation != nullptr && allocation->is_stream_ordered && !pinned) {
    wait_while_held(Moment{});
    check_memory_release(*allocation);
  } else {
    wait_for_device();
  }
  free_allocation(pointer, pinned);
}

}  // namespace

cudaError_t cudaMalloc(void** devPtr, size_t size) {
  return serve(__func__, [&] { allocate_now(devPtr, Space::device, size); });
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
    allocate_now(devPtr, Space::managed, size);
  });
}

cudaError_t cudaMallocHost(void** ptr, size_t size) {
  return serve(__func__, [&] { allocate_now(ptr, Space::pinned, size); });
}

cudaError_t cudaHostAlloc(void** ptr, size_t size, unsigned flags) {
  return serve(__func__, [&] {
    require_valid(
        flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined),
        "the flags are not cudaHostAlloc values");
    if (Allocation* pinned = allocate_now(ptr, Space::pinned, size)) pinned->host_flags = flags;
  });
}

cudaError_t cudaFree(void* devPtr) {
  return serve(__func__, [&] { free_now(devPtr, false); });
}

cudaError_t cudaFreeHost(void* ptr) {
  return serve(__func__, [&] { free_now(ptr, true); });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return serve(__func__, [&] {
    if (free != nullptr) *free = device_memory_bytes - device_bytes_in_use();
    if (total != nullptr) *total = device_memory_bytes;
  });
}
