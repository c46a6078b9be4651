// The interpreter's slow loop, in which something looks at every instruction.
#pragma once

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// Sees each instruction of every warp, while `watcher` points to it.
class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void before(const Instruction* instruction, Warp& warp) = 0;
  // `lanes` were active before it. They may be waiting in it still, or have ended.
  virtual void after(const Instruction* instruction, Warp& warp, Lanes lanes) = 0;
};
extern Watcher* watcher;

inline bool is_watched(const Warp& warp) { return watcher != nullptr || warp.has_undefined; }

// Runs the active lanes from `at` until they reach the warp's stop. Returns where they are.
const Instruction* run_watched(const Instruction* at, Warp& warp);

}  // namespace cpu_device::detail::ptx
