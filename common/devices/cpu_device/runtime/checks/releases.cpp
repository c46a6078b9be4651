#include "releases.hpp"

#include <unordered_map>
#include <utility>

#include "order.hpp"

namespace cpu_device::detail {
namespace {

struct Released {
  AccessSet for_all = 0;
  AccessSet for_block = 0;  // also what only a fence for that one block has released
  std::size_t block = 0;
};
auto& released_at = *new std::unordered_map<Location, Released>;

// The kernels of Thrust and CUB rely on how NVIDIA's cards behave. In them, any atomic acquires all
// that came before any fence.
std::uint32_t latest_trusted_fence = 0;

bool follows_releases() {
  return running_launch.is_checked && running_launch.uses.fences && !running_launch.is_trusted;
}

ThreadReleases& releases_of(int thread) {
  auto& threads = running.block->releases;
  if (threads.empty()) threads.resize(running_launch.threads);
  return threads[thread];
}

Knowledge knowledge_of(ThreadReleases& thread) {
  Knowledge& own = thread.knowledge;
  if (thread.acquired_at != 0) {
    own.known = with_atomics(united(own.known, thread.acquired), thread.acquired_from,
                             std::exchange(thread.acquired_at, 0));
  }
  return own;
}

// Adds what was ordered before a fence of these lanes, and their own accesses.
AccessSet with_fence(AccessSet set, int first_thread, Lanes lanes, std::uint32_t time) {
  const BlockOrder& order = running.block->order;
  const int warp = first_thread / warp_size;
  const auto add = [&](int of_warp, Lanes of_lanes, std::uint32_t before) {
    if (before > order.last_barrier)
      set = with_lanes(set, running.block->number, of_warp, of_lanes, before);
  };
  set = with_lanes(set, running.block->number, whole_block, all_lanes, order.last_barrier);
  add(warp, all_lanes, order.last_warp_call[warp]);
  for (int other = 0; other < warp_size; ++other) {
    if (!order.partial_barriers.empty()) add(other, all_lanes, order.partial_barriers[warp][other]);
    std::uint32_t met = 0;
    for_each_lane(order.partial_calls.empty() ? 0 : lanes, [&](int lane) {
      met = std::max(met, order.partial_calls[first_thread + lane][other]);
    });
    add(warp, Lanes{1} << other, met);
  }
  add(warp, lanes, time);
  return set;
}

// All that these lanes know, with the fences that have not been turned into sets yet.
Knowledge gather(int first_thread, Lanes lanes) {
  Knowledge sum;
  Lanes fencing = 0;
  for_each_lane(lanes, [&](int lane) {
    ThreadReleases& thread = releases_of(first_thread + lane);
    const Knowledge own = knowledge_of(thread);
    const bool has_fenced_all = thread.has_new_fence && thread.is_device_fence;
    sum.known = united(sum.known, own.known);
    sum.fenced = united(sum.fenced, has_fenced_all ? own.known : own.fenced);
    fencing |= Lanes{std::exchange(thread.has_new_fence, false)} << lane;
  });
  while (fencing != 0) {
    const ThreadReleases& first = releases_of(first_thread + first_lane(fencing));
    Lanes together = 0;
    for_each_lane(fencing, [&](int lane) {
      together |= Lanes{releases_of(first_thread + lane).fenced_at == first.fenced_at} << lane;
    });
    fencing &= ~together;
    const AccessSet released = with_fence(0, first_thread, together, first.fenced_at);
    sum.known = united(sum.known, released);
    if (first.is_device_fence) sum.fenced = united(sum.fenced, released);
  }
  return sum;
}

Knowledge settle(int thread) {
  const int lane = thread % warp_size;
  return releases_of(thread).knowledge = gather(thread - lane, Lanes{1} << lane);
}

Knowledge widely_shared(Knowledge knowledge) {
  return {shared_widely(knowledge.known), shared_widely(knowledge.fenced)};
}

Lanes lanes_of_warp(int warp) {
  return all_lanes >> std::max(0, (warp + 1) * warp_size - running_launch.threads);
}

}  // namespace

Location location_of(std::uintptr_t address, bool is_shared) {
  return is_shared ? Location{1} << 63 | Location{running.block->number % (1 << 30)} << 32 | address
                   : address;
}

void fence_lanes(int first_thread, Lanes lanes, Scope scope) {
  if (!running_launch.is_checked) return;
  const std::uint32_t time = advance_clock();
  latest_trusted_fence = time;
  for_each_lane(lanes, [&](int lane) {
    ThreadReleases& thread = releases_of(first_thread + lane);
    if (follows_releases()) {
      if (thread.has_new_fence && scope == Scope::block) settle(first_thread + lane);
      knowledge_of(thread);
      thread.has_new_fence = true;
    }
    thread.fenced_at = time;
    thread.is_device_fence = scope == Scope::device;
  });
}

bool has_fenced_since_barrier(int thread) {
  const auto& threads = running.block->releases;
  return !threads.empty() && threads[thread].fenced_at > running.block->order.last_barrier;
}

void release_at(Location location, int thread) {
  if (!follows_releases() || running.block->releases.empty()) return;
  const Knowledge knowledge = settle(thread);
  if (knowledge.known == 0) return;
  Released& released = released_at[location];
  if (std::exchange(released.block, running.block->number) != running.block->number)
    released.for_block = released.for_all;
  released.for_all = united(released.for_all, knowledge.fenced);
  released.for_block = united(released.for_block, knowledge.known);
}

// A thread that polls reads one location again and again, and only its last read is kept.
void acquire_from(Location location, int thread) {
  if (running_launch.is_trusted) {
    std::uint32_t& acquired = running.block->order.acquired;
    acquired = std::max(acquired, latest_trusted_fence);
  }
  if (!follows_releases()) return;
  ThreadReleases& own = releases_of(thread);
  if (own.has_new_fence || (own.acquired_at != 0 && own.acquired_from != location)) settle(thread);
  const auto found = released_at.find(location);
  const Released released = found != released_at.end() ? found->second : Released{};
  own.acquired = shared_widely(released.block == running.block->number ? released.for_block
                                                                       : released.for_all);
  own.acquired_from = location;
  own.acquired_at = advance_clock();
}

void hand_on_releases(Location from, Location to) {
  if (follows_releases()) released_at[to] = released_at[from];
}

void share_among_lanes(int first_thread, Lanes lanes) {
  if (!follows_releases() || running.block->releases.empty()) return;
  const Knowledge sum = widely_shared(gather(first_thread, lanes));
  for_each_lane(lanes, [&](int lane) { releases_of(first_thread + lane).knowledge = sum; });
}

void share_among_warps(std::uint32_t warps) {
  if (!follows_releases() || running.block->releases.empty()) return;
  const int count = (running_launch.threads + warp_size - 1) / warp_size;
  Knowledge sum;
  for_each_lane(warps & all_lanes >> (warp_size - count), [&](int warp) {
    const Knowledge own = gather(warp * warp_size, lanes_of_warp(warp));
    sum.known = united(sum.known, own.known);
    sum.fenced = united(sum.fenced, own.fenced);
  });
  sum = widely_shared(sum);
  for (int thread = 0; thread < running_launch.threads; ++thread) {
    if (has_lane(warps, thread / warp_size)) releases_of(thread).knowledge = sum;
  }
}

bool has_acquired(int thread, Mark access, Location location, bool even_unfenced) {
  if (!follows_releases() || running.block->releases.empty()) return false;
  const Knowledge knowledge = settle(thread);
  return holds_access(even_unfenced ? knowledge.known : knowledge.fenced, access, location);
}

void clear_releases() {
  latest_trusted_fence = 0;
  if (!released_at.empty()) released_at = std::unordered_map<Location, Released>();
  clear_release_graph();
}

}  // namespace cpu_device::detail
