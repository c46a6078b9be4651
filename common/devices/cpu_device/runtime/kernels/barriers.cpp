#include "barriers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api.hpp"
#include "checks/findings.hpp"
#include "checks/order.hpp"
#include "memory/arena.hpp"
#include "threads.hpp"

namespace cpu_device::detail {
namespace {

// The outcome of each lane's latest warp call. Its partners read it before any can make another.
std::array<Bits, most_threads> given_values;
std::array<unsigned, most_threads> partners;
int barrier_votes;

// What a shuffle reads from a lane that is not in the call: a NaN in every floating-point type, and
// a huge integer.
constexpr Bits absent_lane_value = 0x7FFD'7FFD'7FFD'7FFD;

Thread& calling_thread(const char* function) {
  if (running_kernel == nullptr) refuse_program(std::string(function) + " is only for kernels");
  return block_threads[thread_number];
}

template <typename Predicate>
unsigned lanes_where(int first, int end, Predicate predicate) {
  unsigned lanes = 0;
  for (int number = first; number < end; ++number) {
    if (predicate(block_threads[number])) lanes |= 1u << (number - first);
  }
  return lanes;
}

void release_lanes(int first, unsigned lanes) {
  if (block_threads[first + __builtin_ctz(lanes)].mask != 0) order_lanes(first, lanes);
  for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
    const int number = first + __builtin_ctz(rest);
    block_threads[number].state = Thread::State::ready;
    given_values[number] = block_threads[number].value;
    partners[number] = lanes;
  }
}

bool is_waiting(const Thread& thread) {
  return thread.state == Thread::State::at_barrier || thread.state == Thread::State::at_warp_call;
}

void report_divergence(const Thread& waiting, const char* title, const std::string& detail) {
  if (!is_first_occurrence(Check::barrier, waiting.instruction)) return;
  report(Check::barrier, stack_at(waiting.instruction), title, detail);
}

std::string describe_absence(const Thread& thread) {
  const std::string name = describe_thread(static_cast<int>(&thread - block_threads.data()));
  if (!is_waiting(thread)) return name + " ended without reaching it";
  return name + " waits somewhere else" + line_suffix(stack_at(thread.instruction));
}

// A mask of 0 stands for whichever lanes come to `line`.
void wait_for_lanes(unsigned mask, Bits value, int line, const void* instruction) {
  Thread& thread = calling_thread("a warp's shuffle or vote");
  thread.instruction = instruction;
  thread.line = line;
  thread.value = value;
  thread.mask = line != 0 ? 0 : mask | 1u << own_lane();
  if (thread.mask != mask) {
    report_divergence(thread, "warp call from a lane that its mask leaves out",
                      fmt::format("{} is lane {}, and the mask is {:#010x}", describe_thread(),
                                  own_lane(), mask));
  }
  suspend(Thread::State::at_warp_call);
}

void note_absent_lane(int lane, const void* instruction) {
  std::optional<Finding>& first = trial().counts.absent_lane_read;
  if (first || findings_are_printed()) return;
  first = {stack_at(instruction).user_line(), "shuffle from a lane that is not in the call",
           fmt::format("{} read lane {}", describe_thread(), lane)};
}

}  // namespace

bool complete_warp_calls(int first, int end) {
  const auto in_state = [&](Thread::State state) {
    return lanes_where(first, end, [=](const Thread& thread) { return thread.state == state; });
  };
  unsigned waiting = in_state(Thread::State::at_warp_call);
  if (waiting == 0) return false;
  const unsigned alive = waiting | in_state(Thread::State::ready) | in_state(Thread::State::fresh) |
                         in_state(Thread::State::at_barrier);
  bool completed = false;
  while (waiting != 0) {
    const Thread& leader = block_threads[first + __builtin_ctz(waiting)];
    const unsigned group = waiting & lanes_where(first, end, [&](const Thread& thread) {
                             return thread.mask == leader.mask && thread.line == leader.line;
                           });
    waiting &= ~group;
    if ((leader.mask & alive & ~group) != 0) continue;
    release_lanes(first, group);
    completed = true;
  }
  return completed;
}

bool release_waiting_threads() {
  Thread* const begin = block_threads.data();
  Thread* const end = begin + thread_count;
  const auto in_warp_call = [](const Thread& t) { return t.state == Thread::State::at_warp_call; };
  if (const Thread* stuck = std::find_if(begin, end, in_warp_call); stuck != end) {
    const int first = static_cast<int>(stuck - begin) / warp_size * warp_size;
    const int last = std::min(first + warp_size, thread_count);
    const unsigned here = lanes_where(
        first, last, [&](const Thread& t) { return in_warp_call(t) && t.mask == stuck->mask; });
    const int absent = __builtin_ctz(lanes_where(first, last, is_waiting) & stuck->mask & ~here);
    report_divergence(
        *stuck, "warp call that only some lanes of its mask reach",
        fmt::format("in {}, the mask is {:#010x} and {}", describe_block(block_number()),
                    stuck->mask, describe_absence(begin[first + absent])));
    release_lanes(first, here);
    return true;
  }

  const Thread* leader = std::find_if(begin, end, is_waiting);
  if (leader == end) return false;
  const auto is_here = [&](const Thread& t) { return is_waiting(t) && t.line == leader->line; };
  if (const Thread* absent = std::find_if_not(begin, end, is_here); absent != end) {
    report_divergence(
        *leader, "barrier that only some threads reach",
        fmt::format("{} of the {} threads of {} wait here, and {}. All of a block must "
                    "come to the same __syncthreads()",
                    std::count_if(begin, end, is_here), thread_count,
                    describe_block(block_number()), describe_absence(*absent)));
  }
  barrier_votes = 0;
  for (Thread* thread = begin; thread != end; ++thread) {
    if (!is_waiting(*thread)) continue;
    barrier_votes += static_cast<int>(thread->value);
    thread->state = Thread::State::ready;
  }
  order_block();
  return true;
}

int barrier(bool vote, int line) {
  Thread& thread = calling_thread("__syncthreads");
  thread.instruction = __builtin_return_address(0);
  thread.line = line;
  thread.value = static_cast<Bits>(vote);
  suspend(Thread::State::at_barrier);
  return barrier_votes;
}

int own_lane() { return thread_number % warp_size; }

Bits value_of_lane(unsigned mask, Bits mine, int lane) {
  wait_for_lanes(mask, mine, 0, __builtin_return_address(0));
  if ((partners[thread_number] >> lane & 1) == 0) {
    note_absent_lane(lane, __builtin_return_address(0));
    return absent_lane_value;
  }
  return given_values[thread_number - own_lane() + lane];
}

unsigned lanes_that_gave(unsigned mask, Bits mine, Bits wanted) {
  wait_for_lanes(mask, mine, 0, __builtin_return_address(0));
  unsigned lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane) {
    if (given_values[thread_number - own_lane() + lane] == wanted) lanes |= 1u << lane;
  }
  return lanes & partners[thread_number];
}

unsigned lanes_at_line(int line) {
  wait_for_lanes(0, 0, line, __builtin_return_address(0));
  return partners[thread_number];
}

}  // namespace cpu_device::detail
