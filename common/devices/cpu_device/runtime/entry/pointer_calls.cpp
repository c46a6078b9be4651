// Registering host memory, asking what a pointer is, and advice on managed memory.
#include <cinttypes>
#include <cstdio>

#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/submit.hpp"
#include "state/arena.hpp"

using namespace cpu_device::detail;

namespace {

// By the kernel's list of the process's mappings.
bool is_read_only(std::uintptr_t address) {
  std::FILE* const mappings = std::fopen("/proc/self/maps", "r");
  if (mappings == nullptr) return false;
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  char rights[5] = {};
  while (std::fscanf(mappings, "%" SCNxPTR "-%" SCNxPTR " %4s%*[^\n]", &begin, &end, rights) == 3 &&
         end <= address) {
  }
  std::fclose(mappings);
  return begin <= address && address < end && rights[1] != 'w';
}

void require_managed(const void* pointer, std::size_t bytes) {
  const Allocation* allocation = live_holder(pointer);
  require_valid(allocation != nullptr && allocation->space == Space::managed &&
                    allocation->holds(reinterpret_cast<std::uintptr_t>(pointer), bytes),
                "this is not managed memory, or it runs past the end");
}

void require_location(cudaMemLocation location) {
  require_valid(location.type >= cudaMemLocationTypeDevice &&
                    location.type <= cudaMemLocationTypeHostNumaCurrent,
                "the location's type is not set");
  if (location.type == cudaMemLocationTypeDevice) require_device(location.id);
}

}  // namespace

cudaError_t cudaHostRegister(void* ptr, size_t size, unsigned flags) {
  return serve(__func__, [&] {
    require_pointer(ptr, "the memory");
    require_valid(size != 0 && flags <= 0x0F, "the size or the flags are wrong");
    require_valid(slot_owner(ptr) == nullptr, "this memory is CUDA's own");
    require_valid((flags & cudaHostRegisterReadOnly) != 0 ||
                      !is_read_only(reinterpret_cast<std::uintptr_t>(ptr)),
                  "constant data needs the flag cudaHostRegisterReadOnly");
    register_memory(reinterpret_cast<std::uintptr_t>(ptr), size);
    spend_host_time(pinning_seconds(size));
  });
}

cudaError_t cudaHostUnregister(void* ptr) {
  return serve(__func__, [&] {
    excuse_if_null(ptr);
    require_pointer(ptr, "the memory");
    Allocation* allocation = owner_of(reinterpret_cast<std::uintptr_t>(ptr));
    if (allocation == nullptr)
      throw Refusal{cudaErrorHostMemoryNotRegistered, "it is not registered"};
    require_valid(allocation->space == Space::registered && pointer_to(allocation->base) == ptr,
                  "this is not a pointer that cudaHostRegister was given");
    wait_for_device();
    release(*allocation);
  });
}

cudaError_t cudaHostGetDevicePointer(void** pDevice, void* pHost, unsigned flags) {
  return serve(__func__, [&] {
    require_pointer(pDevice, "the address to store the pointer at");
    const Allocation* allocation = live_holder(pHost);
    require_valid(flags == 0 && allocation != nullptr && !allocation->is_on_device(),
                  "this is not pinned memory, or the flags are not 0");
    *pDevice = pHost;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* ptr) {
  return serve(__func__, [&] {
    require_pointer(attributes, "the address to store the attributes at");
    void* const pointer = const_cast<void*>(ptr);
    const Allocation* allocation = live_holder(ptr);
    if (allocation == nullptr) {
      *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, pointer};
    } else if (allocation->is_on_device()) {
      *attributes = {cudaMemoryTypeDevice, 0, pointer, nullptr};
    } else {
      const bool managed = allocation->space == Space::managed;
      *attributes = {managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost, 0, pointer, pointer};
    }
  });
}

cudaError_t cudaHostGetFlags(unsigned* pFlags, void* pHost) {
  return serve(__func__, [&] {
    const Allocation* allocation = live_holder(pHost);
    require_valid(allocation != nullptr && (allocation->space == Space::pinned ||
                                            allocation->space == Space::registered),
                  "this is not pinned memory");
    result_at(pFlags) = allocation->host_flags | cudaHostAllocMapped;
  });
}

// Managed memory never moves here, so these three only check their arguments.
cudaError_t cudaMemPrefetchAsync(const void* devPtr, size_t count, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
  return serve(__func__, [&] {
    require_location(location);
    require_valid(flags == 0, "the flags must be 0");
    require_managed(devPtr, count);
    uncaptured_stream(stream);
  });
}

cudaError_t cudaMemAdvise(const void* devPtr, size_t count, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return serve(__func__, [&] {
    require_valid(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy,
                  "there is no such advice");
    if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy) {
      require_valid(location.type != cudaMemLocationTypeDevice || location.id == 0,
                    "the only device is number 0");
      require_location(location);
    }
    require_managed(devPtr, count);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* devPtr, size_t length,
                                     unsigned flags) {
  return serve(__func__, [&] {
    const bool is_legacy = uncaptured_stream(stream).number == 0;
    require_managed(devPtr, length);
    require_valid(
        flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
            (flags == cudaMemAttachSingle && !is_legacy),
        "the flags are wrong; cudaMemAttachSingle needs a stream other than the default one");
  });
}
