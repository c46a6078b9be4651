// What is running: the launch, and on each host thread one instruction of one warp of one block.
#pragma once

#include <cstdint>
#include <string>

#include "core/call.hpp"
#include "core/properties.hpp"

namespace cpu_device::detail {

// One bit for each lane of a warp.
using Lanes = std::uint32_t;
constexpr Lanes all_lanes = ~Lanes{0};

// For a function with loops over all the lanes. The library is built for any processor of its kind,
// and on x86-64 that leaves out the wider vectors which nearly all have.
#ifdef __x86_64__
#define CPU_DEVICE_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define CPU_DEVICE_VECTORIZED
#endif

inline int first_lane(Lanes lanes) { return __builtin_ctz(lanes); }
inline bool has_lane(Lanes lanes, int lane) { return (lanes >> lane & 1) != 0; }

template <typename Visit>
__attribute__((always_inline)) inline void for_each_lane(Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(first_lane(lanes));
}

// A line of device code. It exists until the program ends.
struct SourceLine {
  std::string place;  // "FILE:LINE"
  bool is_users = false;
  bool is_in_thrust_or_cub = false;
  unsigned site = 0;  // its number among the lines that have reached memory in the running launch
};

// The ways in which a kernel, or a function, may synchronise its threads.
struct Synchronization {
  bool atomics = false;
  bool swaps = false;             // atomicCAS
  bool polls = false;             // it tests what another thread may have signalled
  bool spins = false;             // it does so in a loop
  bool fences = false;            // and whatever else releases or acquires
  bool partial_meetings = false;  // of some lanes of a warp, or of some warps of a block

  void add(const Synchronization& other) {
    atomics |= other.atomics;
    swaps |= other.swaps;
    polls |= other.polls;
    spins |= other.spins;
    fences |= other.fences;
    partial_meetings |= other.partial_meetings;
  }
};

struct RunningLaunch {
  dim3 grid;
  dim3 block;
  int threads = 0;  // in a block
  bool is_checked = false;
  bool is_trusted = false;  // the kernel is Thrust's or CUB's
  Synchronization uses{};
};
extern RunningLaunch running_launch;

struct BlockState;

// The interpreter brings it up to date before it calls a check.
struct Running {
  BlockState* block;
  int thread;  // counted with x fastest
  const void* instruction;
  SourceLine* line;
};
extern __thread Running running __attribute__((tls_model("initial-exec")));

// A line of a library's kernel stands for the user's line that led to the launch.
std::string kernel_place(const SourceLine* line = running.line);

// "thread (0,1)", "block (0,0)", and "thread (0,1) of block (0,0)" for the running one.
std::string describe_thread(int number);
std::string describe_block(std::size_t number);
std::string describe_thread();

// Thrown to abandon the whole launch.
struct KernelFault {
  cudaError_t error;
};
[[noreturn]] inline void stop_kernel(cudaError_t error) { throw KernelFault{error}; }

}  // namespace cpu_device::detail
