// Asynchronous copies that the threads of a group make together.
#pragma once

#ifdef __CUDACC__

#include <cooperative_groups.h>
#include <cuda_pipeline_primitives.h>

namespace cooperative_groups {
namespace __v1 {
namespace details {

// As on a GPU, only whole words on their way from global to shared memory travel asynchronously.
template <typename Group>
__device__ void copy_together(const Group& group, void* to, const void* from, size_t bytes) {
  char* const target = static_cast<char*>(to);
  const char* const source = static_cast<const char*>(from);
  const bool is_aligned = (reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from)) % 4 == 0;
  const size_t words = is_aligned && __isShared(to) && __isGlobal(from) ? bytes / 4 : 0;
  for (size_t i = group.thread_rank(); i < words; i += group.size()) {
    cpu_device::detail::start_copy<4>(target + 4 * i, source + 4 * i, 0);
  }
  for (size_t i = 4 * words + group.thread_rank(); i < bytes; i += group.size()) {
    target[i] = source[i];
  }
  __pipeline_commit();
}

}  // namespace details

// `bytes` is a number or a cuda::aligned_size_t.
template <typename Group, typename T, typename Size>
__device__ void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  details::copy_together(group, to, from, static_cast<size_t>(bytes));
}

// These sizes count elements, and the smaller one is copied.
template <typename Group, typename T, typename ToSize, typename FromSize>
__device__ void memcpy_async(const Group& group, T* to, const ToSize& to_count, const T* from,
                             const FromSize& from_count) {
  const auto room = static_cast<size_t>(to_count);
  const auto count = static_cast<size_t>(from_count);
  details::copy_together(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <unsigned Copies, typename Group>
__device__ void wait_prior(const Group& group) {
  __pipeline_wait_prior(Copies);
  group.sync();
}

template <typename Group>
__device__ void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace __v1
}  // namespace cooperative_groups

#endif
