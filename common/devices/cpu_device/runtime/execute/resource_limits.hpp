// The limits of a GPU that depend on the code that nvcc makes, and can only be estimated here: the
// registers of a block, and the stack of a thread.
#pragma once

#include "launch.hpp"

namespace cpu_device::detail {

// How many warps fit in one multiprocessor, and so in a block, if each thread has these registers.
int warps_with_registers(int registers);

// Refuses a block that is certain to have too few registers, and prints a note if it may have.
void require_registers(const Kernel& kernel, int threads);

// For the running lane, which is `depth` calls into a recursion and has `bytes` of stack in use.
// Stops the kernel if that is certain to be too much, and keeps a note if it may be.
void check_stack(std::size_t bytes, int depth);
void print_note_on_stack();  // for the end of a launch

// No less can be a problem.
std::size_t harmless_stack_bytes();

}  // namespace cpu_device::detail
