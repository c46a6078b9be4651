// Has the checker run each launch of a trial, on copies of its memory, before the driver does.
#pragma once

#include <functional>
#include <string>

#include "objects/timeline.hpp"

namespace ocl_recorder {

// Calls `build`, which is the driver's, while the checker compiles the same source.
void compile_beside(const Program& program, const std::function<void()>& build);

struct KernelCheck {
  // The mistakes have been reported, and the memory holds what the checker computed. The driver
  // must not run the kernel, because it might crash or hang.
  bool is_wrong = false;
  std::string obstacle;  // why it could not be checked
};

// `call` has the launch's queue, wait list and sizes, and gets its work. `offset` may be null.
KernelCheck check_kernel(Entry& call, const Kernel& kernel, const std::size_t* offset);

// For a launch that the driver has taken even so.
void note_unchecked(const std::string& kernel, const std::string& obstacle);

// The memory of a launch that a user event holds up is not known yet. The driver is given such a
// launch, and this checks it once no user event is unset.
void check_held_launches();
void forget_held_launches();

// Keeps track of the bytes that something has written, for a command that is not a kernel.
void note_writes(const Command& command);

}  // namespace ocl_recorder
