#include "watched_run.hpp"

#include "undefined_registers.hpp"

namespace cpu_device::detail::ptx {

Watcher* watcher = nullptr;

const Instruction* run_watched(const Instruction* at, Warp& warp) {
  do {
    const Instruction* const instruction = at;
    const Lanes lanes = warp.active;
    if (watcher != nullptr) watcher->before(instruction, warp);
    at = run_tracked(instruction, warp);
    if (watcher != nullptr) watcher->after(instruction, warp, lanes);
  } while (at < warp.stop);
  return at;
}

}  // namespace cpu_device::detail::ptx
