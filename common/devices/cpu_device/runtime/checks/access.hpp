// One load or store of the user's code, and the checks that it goes through.
#pragma once

#include "state/arena.hpp"
#include "core/ranges.hpp"

namespace cpu_device::detail {

struct Access {
  std::uintptr_t address;
  std::size_t bytes;
  std::size_t alignment;  // what the hardware would insist on
  bool is_write;
  bool is_atomic;  // volatile counts too, outside shared memory
  const void* instruction;
  bool is_update = false;  // a write that reads the old value first
};

// Work out whether anything is wrong, and say so.
void examine_kernel_access(const Access& access);
void examine_host_access(const Access& access);

[[noreturn]] void stop_at_misaligned(const Access& access);

void conclude_unwritten_shared_reads(bool report_them);

// By the running launch, counting every repetition.
extern std::size_t bytes_accessed;

// Set while a stream's host function runs.
extern __thread Footprint* host_function_footprint __attribute__((tls_model("initial-exec")));

}  // namespace cpu_device::detail
