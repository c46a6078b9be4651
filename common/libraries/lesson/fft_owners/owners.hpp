// The two things that every transform borrows: a plan, and device memory.
#pragma once

#include <cstddef>
#include <dmem/cuda_check.hpp>
#include <memory>

#include "plan_owner.hpp"

namespace exercise {

// Device memory for `count` elements, not bytes. It is uninitialised, and get() is its address.
template <typename T>
std::unique_ptr<T, decltype(&cudaFree)> allocate(std::size_t count) {
  T* memory = nullptr;
  CUDA_CHECK(cudaMalloc(&memory, sizeof(T) * count));
  return {memory, cudaFree};
}

}  // namespace exercise
