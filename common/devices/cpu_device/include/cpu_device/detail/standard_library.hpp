// The few parts of the C++ library that nvcc lets kernels use: std::move, std::forward,
// std::initializer_list, and new and delete. This has to come before any other header of it.
#pragma once

#include <cstddef>

#include "qualifiers.hpp"

#pragma clang force_cuda_host_device begin
#include <initializer_list>
#pragma clang force_cuda_host_device end

#include <new>
#include <type_traits>
#include <utility>

// These overload the library's own, which are the host's.
#ifndef __CUDACC_RELAXED_CONSTEXPR__
namespace std {
template <typename T>
__device__ constexpr typename remove_reference<T>::type&& move(T&& value) noexcept {
  return static_cast<typename remove_reference<T>::type&&>(value);
}
template <typename T>
__device__ constexpr T&& forward(typename remove_reference<T>::type& value) noexcept {
  return static_cast<T&&>(value);
}
template <typename T>
__device__ constexpr T&& forward(typename remove_reference<T>::type&& value) noexcept {
  return static_cast<T&&>(value);
}
}  // namespace std
#endif

namespace cpu_device::detail {
__device__ void* allocate(std::size_t bytes) noexcept asm("malloc");
__device__ void release(void* memory) noexcept asm("free");
}  // namespace cpu_device::detail

// NOLINTBEGIN(misc-new-delete-overloads)
__device__ inline void* operator new(std::size_t bytes) {
  return cpu_device::detail::allocate(bytes);
}
__device__ inline void* operator new[](std::size_t bytes) {
  return cpu_device::detail::allocate(bytes);
}
__device__ inline void* operator new(std::size_t, void* place) noexcept { return place; }
__device__ inline void* operator new[](std::size_t, void* place) noexcept { return place; }
__device__ inline void operator delete(void* memory) noexcept {
  cpu_device::detail::release(memory);
}
__device__ inline void operator delete[](void* memory) noexcept {
  cpu_device::detail::release(memory);
}
__device__ inline void operator delete(void* memory, std::size_t) noexcept {
  cpu_device::detail::release(memory);
}
__device__ inline void operator delete[](void* memory, std::size_t) noexcept {
  cpu_device::detail::release(memory);
}
__device__ inline void operator delete(void*, void*) noexcept {}
__device__ inline void operator delete[](void*, void*) noexcept {}
// NOLINTEND(misc-new-delete-overloads)
