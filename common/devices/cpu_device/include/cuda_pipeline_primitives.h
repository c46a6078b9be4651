// Asynchronous copies from global to shared memory, one thread at a time.
#pragma once

#include <cuda_runtime.h>

#include <cassert>

#ifdef __CUDACC__

namespace cpu_device::detail {

template <unsigned Bytes>
__device__ void start_copy(void* shared, const void* global, unsigned zeros) {
  const auto target = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;"
               :
               : "r"(target), "l"(global), "n"(Bytes), "r"(Bytes - zeros)
               : "memory");
}

}  // namespace cpu_device::detail

// Copies 4, 8 or 16 bytes, of which the last `zeros` are filled with zeros instead.
__device__ inline void __pipeline_memcpy_async(void* shared, const void* global, size_t bytes,
                                               size_t zeros = 0) {
  assert(__isShared(shared) && !__isShared(global) && !__isLocal(global));
  assert((bytes == 4 || bytes == 8 || bytes == 16) && zeros <= bytes);
  if (bytes == 4) cpu_device::detail::start_copy<4>(shared, global, zeros);
  if (bytes == 8) cpu_device::detail::start_copy<8>(shared, global, zeros);
  if (bytes == 16) cpu_device::detail::start_copy<16>(shared, global, zeros);
}

__device__ inline void __pipeline_commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits for all but the last `batches` that this thread has committed.
__device__ inline void __pipeline_wait_prior(size_t batches) {
  asm volatile("cp.async.wait_group %0;" ::"r"(static_cast<unsigned>(batches)) : "memory");
}

#endif
