// Registering host memory, and asking what a pointer is.
#include "execute/submit.hpp"
#include "entry/serve.hpp"
#include "state/arena.hpp"
#include "state/timeline.hpp"

using namespace cpu_device::detail;

cudaError_t cudaHostRegister(void* ptr, size_t size, unsigned flags) {
  return serve(__func__, [&] {
    require_pointer(ptr, "the memory");
    require_valid(size != 0 && flags <= 0x0F, "the size or the flags are wrong");
    require_valid(slot_owner(ptr) == nullptr, "this memory is CUDA's own");
    register_memory(reinterpret_cast<std::uintptr_t>(ptr), size);
    spend_host_time(pinning_seconds(size));
  });
}

cudaError_t cudaHostUnregister(void* ptr) {
  return serve(__func__, [&] {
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

cudaError_t cudaMemPrefetchAsync(const void* devPtr, size_t count, cudaMemLocation /*location*/,
                                 unsigned /*flags*/, cudaStream_t stream) {
  return serve(__func__, [&] {
    const Allocation* allocation = live_holder(devPtr);
    require_valid(allocation != nullptr && allocation->space == Space::managed &&
                      allocation->holds(reinterpret_cast<std::uintptr_t>(devPtr), count),
                  "only managed memory can be prefetched");
    find_stream(stream);
  });
}
