// The built-in variables, and what rewritten kernels, launches and variables call. The compiler
// turns
//
//     __global__ void k(int* p) { BODY }
//     k<<<g, b>>>(p);
//     __shared__ float tile[16];
// into
//     void k(int* p) { run_grid(__func__, [=]() mutable { BODY }); }
//     (configure(g, b), k(p));
//     static float tile_image[16]; static auto& tile = variable<Storage::shared>("tile",
//     tile_image);
//
// so a launch is an ordinary call, with C++'s own overloading, deduction and conversions, and each
// variable lies in the device's memory with empty space around it.
#pragma once

#include "kernel.hpp"

// Constant as far as any one thread can tell; the runtime sets them under the same symbols.
extern __device__ const uint3 threadIdx asm("cpu_device_thread_idx");
extern __device__ const uint3 blockIdx asm("cpu_device_block_idx");
extern __device__ const dim3 blockDim asm("cpu_device_block_dim");
extern __device__ const dim3 gridDim asm("cpu_device_grid_dim");
constexpr int warpSize = 32;

namespace cpu_device::detail {

// Each thread has its own bitwise copy of the parameters. `flatten` makes g++ inline the whole
// kernel, so that its variables stay out of memory.
template <typename Body>
__host__ __device__ __attribute__((flatten)) void run_thread(void* parameters) {
  if constexpr (__is_trivially_copyable(Body)) {
    Body body(*static_cast<Body*>(parameters));
    body();
  } else {
    alignas(Body) char body[sizeof(Body)];
    __builtin_memcpy(body, parameters, sizeof body);
    (*reinterpret_cast<Body*>(body))();
  }
}

// The arguments after the body are those of the kernel's __launch_bounds__.
template <typename Body>
void run_grid(const char* name, const Body& body, int bound_threads = 0, int /*least_blocks*/ = 0,
              int /*most_blocks_in_cluster*/ = 0) {
  launch({name, &run_thread<Body>, &body, sizeof body, bound_threads});
}

template <Storage Where, typename T>
T& variable(const char* name, T& image) {
  static_assert(Where != Storage::shared || sizeof(T) <= 48 << 10,
                "a block has at most 48 KiB of static shared memory");
  static_assert(Where != Storage::constant || sizeof(T) <= 64 << 10,
                "there are only 64 KiB of constant memory");
  return *static_cast<T*>(place_variable(Where, name, __builtin_addressof(image), sizeof(T)));
}

}  // namespace cpu_device::detail
