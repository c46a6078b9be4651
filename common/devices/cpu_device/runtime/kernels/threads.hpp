// Runs a kernel's threads, one at a time. A thread keeps a stack of its own only while it waits.
//
// Blocks run in order. Within one, a warp runs until each of its lanes has ended or reached a
// barrier, and then the next warp has its turn.
#pragma once

#include <array>
#include <cpu_device/detail/kernel.hpp>
#include <cstdint>
#include <string>

namespace cpu_device::detail {

// Kernels read these as threadIdx, blockIdx, blockDim and gridDim.
extern uint3 thread_index asm("cpu_device_thread_idx");
extern uint3 block_index asm("cpu_device_block_idx");
extern dim3 block_size asm("cpu_device_block_dim");
extern dim3 grid_size asm("cpu_device_grid_dim");

// Null while the calling thread runs host code. Every load and store asks, hence the TLS model.
extern __thread const Kernel* running_kernel __attribute__((tls_model("initial-exec")));

constexpr int warp_size = 32;
constexpr int most_threads = 1024;

struct Thread {
  enum class State { fresh, ready, at_barrier, at_warp_call, done };

  State state;
  uint3 index;
  void* context;
  const void* instruction;  // the call that it waits in
  int line;                 // of a barrier, or of __activemask
  unsigned mask;            // the lanes that a warp call waits for
  Bits value;               // what it brought there
};

// Kept up to date only once a thread of the block has had to wait.
extern std::array<Thread, most_threads> block_threads;
extern int thread_count;
extern int thread_number;  // the running thread, counted with x fastest

constexpr std::size_t stack_bytes = 1 << 20;
constexpr std::size_t stacks_bytes = most_threads * stack_bytes;
extern const std::uintptr_t stacks_base;

inline bool is_on_thread_stack(std::uintptr_t address) {
  return address - stacks_base < stacks_bytes;
}

// Returns the fault that stopped the kernel, if one did.
cudaError_t run_threads(const Kernel& kernel, dim3 grid, dim3 block);

// From inside a kernel: lets others run until this thread is made ready again.
void suspend(Thread::State state);

// From inside a kernel: abandons the whole launch.
[[noreturn]] void stop_kernel(cudaError_t fault);

// "thread (0,1)", "block (0,0)", and "thread (0,1) of block (0,0)" for the running one.
std::string describe_thread(int number);
std::string describe_block(std::size_t number);
std::string describe_thread();
std::size_t block_number();

}  // namespace cpu_device::detail
