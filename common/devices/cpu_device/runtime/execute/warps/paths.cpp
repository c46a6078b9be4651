// Lanes that diverge become separate paths. The one in the deepest call runs first, and of those
// the one at the lowest address, so that it catches up with the others and joins them.
#include <algorithm>
#include <utility>

#include "checks/long_waits.hpp"
#include "control.hpp"
#include "warp_calls.hpp"
#include "watched_run.hpp"

namespace cpu_device::detail::ptx {
namespace {

template <typename T>
__attribute__((always_inline)) inline void blend_lanes(T* __restrict to, const T* __restrict from,
                                                       Lanes lanes) {
  if ((lanes & (lanes - 1)) == 0) {
    to[first_lane(lanes)] = from[first_lane(lanes)];
    return;
  }
  for (int lane = 0; lane < warp_size; ++lane) {
    const T mask =
        static_cast<T>(static_cast<std::int32_t>((lanes & lane_bits.of[lane]) != 0 ? -1 : 0));
    to[lane] = (from[lane] & mask) | (to[lane] & ~mask);
  }
}

CPU_DEVICE_VECTORIZED void blend_words(void* to, const void* from, Lanes lanes, bool is_wide) {
  if (is_wide)
    return blend_lanes(static_cast<std::uint64_t*>(to), static_cast<const std::uint64_t*>(from),
                       lanes);
  blend_lanes(static_cast<std::uint32_t*>(to), static_cast<const std::uint32_t*>(from), lanes);
}

bool runs_before(const Path& a, const Path& b) {
  return a.frame->depth != b.frame->depth ? a.frame->depth > b.frame->depth : a.at < b.at;
}

// Makes the next path the running one, joined by any others at its place. Null if none is ready.
const Instruction* take_next_path(Warp& warp) {
  const Path* best = nullptr;
  for (const Path& path : warp.paths) {
    if (path.state == Path::State::ready && (best == nullptr || runs_before(path, *best)))
      best = &path;
  }
  if (best == nullptr) return nullptr;
  const Instruction* const at = best->at;
  warp.frame = best->frame;
  warp.registers = warp.frame->base();
  warp.active = 0;
  warp.stop = reschedule();
  for (std::size_t i = warp.paths.size(); i-- > 0;) {
    Path& path = warp.paths[i];
    if (path.state > Path::State::polling || path.frame != warp.frame) continue;
    if (path.at == at) {
      warp.active |= path.lanes;
      path = warp.paths.back();
      warp.paths.pop_back();
    } else if (path.at > at) {
      warp.stop = std::min(warp.stop, path.at);
    }
  }
  return at;
}

}  // namespace

#ifdef __x86_64__
const bool has_avx2 = [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
}();
#endif

void blend(std::uint32_t* to, const std::uint32_t* from, Lanes lanes) {
  blend_words(to, from, lanes, false);
}

__attribute__((noinline)) const Instruction* keep_active_lanes(const Instruction* instruction,
                                                               Warp& warp, bool is_wide) {
  blend_words(values<void>(instruction, warp, 0), warp.scratch.of, warp.active, is_wide);
  return instruction + 1;
}

const Instruction* suspend(Warp& warp, const Instruction* at, Path::State state) {
  warp.paths.push_back({at, warp.frame, warp.active, state});
  return reschedule();
}

void release(Warp& warp, std::size_t path, Lanes lanes) {
  Path released = warp.paths[path];
  ++released.at;
  released.lanes = lanes;
  released.state = Path::State::ready;
  if (lanes == warp.paths[path].lanes) {
    warp.paths[path] = released;
  } else {
    warp.paths[path].lanes &= ~lanes;
    warp.paths.push_back(released);
  }
}

// The same poll again and again is surely a wait. Many different ones may be.
void note_poll(const Instruction* instruction, Warp& warp, std::uintptr_t address) {
  const bool is_repeated = warp.last_poll == instruction && warp.last_polled_address == address;
  warp.impatience += is_repeated ? most_impatience / 8 : 1;
  warp.repeated_polls = is_repeated ? warp.repeated_polls + 1 : 1;
  if (warp.repeated_polls % polls_of_a_long_wait == 0) check_long_wait(address);
  warp.last_poll = instruction;
  warp.last_polled_address = address;
}

void note_possible_poll(Warp& warp, std::uintptr_t address) {
  if (std::exchange(warp.last_polled_address, address) == address) ++warp.impatience;
}

bool run_warp(Warp& warp) {
  for (Path& path : warp.paths) {
    if (path.state == Path::State::polling) path.state = Path::State::ready;
  }
  const auto has_path = [&](Path::State state) {
    return std::any_of(warp.paths.begin(), warp.paths.end(),
                       [=](const Path& path) { return path.state == state; });
  };
  while (true) {
    if (has_path(Path::State::at_warp_call)) complete_warp_calls(warp);
    const Instruction* at = take_next_path(warp);
    if (at == nullptr) return has_path(Path::State::polling);
    if (is_watched(warp)) {
      at = run_watched(at, warp);
    } else {
      do {
        at = at->run(at, warp);
      } while (at < warp.stop);
    }
    if (at != reschedule()) suspend(warp, at, Path::State::ready);
  }
}

}  // namespace cpu_device::detail::ptx
