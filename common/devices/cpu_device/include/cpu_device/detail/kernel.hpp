// How compiled kernels enter the runtime.
#pragma once

#include "../../driver_types.h"

// Inlined even without optimisation, so that the runtime's caller is always the user's own line.
#define CPU_DEVICE_INLINE __device__ inline __attribute__((always_inline))

namespace cpu_device::detail {

using Bits = unsigned long long;

struct Kernel {
  const char* name;
  void (*run_thread)(void* parameters);
  const void* parameters;
  size_t parameter_bytes;
  int bound_threads;  // by __launch_bounds__, or 0
};

// Sets the shape of the calling thread's next launch.
void configure(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr);
void launch(const Kernel& kernel);

// Allocates a variable in the device's memory, starting as a copy of `image`.
enum class Storage { device, constant, managed, shared };
void* place_variable(Storage storage, const char* name, const volatile void* image, size_t bytes);
void* dynamic_shared_memory();

// Returns how many threads voted true. Barriers are told apart by line, because a compiler is free
// to duplicate a call.
__device__ int barrier(bool vote, int line);
__device__ void fence();

// Each waits for the lanes of `mask`. A lane that takes no part supplies 0.
__device__ Bits value_of_lane(unsigned mask, Bits mine, int lane);
__device__ unsigned lanes_that_gave(unsigned mask, Bits mine, Bits wanted);
__device__ unsigned lanes_at_line(int line);
__device__ int own_lane();

// No other thread runs between the two halves of an atomic.
__device__ Bits begin_atomic(void* address, size_t bytes);
__device__ void end_atomic(void* address, size_t bytes, Bits value);

__device__ long long cycles();
__device__ void let_others_run();
[[noreturn]] __device__ void trap();

template <size_t Bytes>
struct Unsigned;
template <>
struct Unsigned<1> {
  using Type = unsigned char;
};
template <>
struct Unsigned<2> {
  using Type = unsigned short;
};
template <>
struct Unsigned<4> {
  using Type = unsigned;
};
template <>
struct Unsigned<8> {
  using Type = Bits;
};

template <typename T>
CPU_DEVICE_INLINE Bits to_bits(T value) {
  return __builtin_bit_cast(typename Unsigned<sizeof(T)>::Type, value);
}

template <typename T>
CPU_DEVICE_INLINE T from_bits(Bits bits) {
  return __builtin_bit_cast(T, static_cast<typename Unsigned<sizeof(T)>::Type>(bits));
}

}  // namespace cpu_device::detail
