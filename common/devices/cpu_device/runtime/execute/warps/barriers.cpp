#include "barriers.hpp"

#include <fmt/core.h>

#include <utility>

#include "checks/order.hpp"
#include "checks/releases.hpp"
#include "control.hpp"
#include "core/findings.hpp"
#include "operations.hpp"
#include "warp_calls.hpp"

namespace cpu_device::detail::ptx {
namespace {

// Every barrier has the same operands. A count of 0 means the whole block.
enum BarrierOperand { barrier_result, barrier_number, barrier_threads, barrier_vote };

struct BarrierKind {
  enum { none, count, all, any } reduction;
  bool is_aligned;  // all threads must be at the same one, as for __syncthreads
};

U32* barrier_operand(const Path& path, BarrierOperand which) {
  return values<U32>(path.frame->base(), path.at->operands[which]);
}
unsigned number_of(const Path& path) {
  return barrier_operand(path, barrier_number)[first_lane(path.lanes)] % barrier_count;
}

// Below every variable in shared memory.
Location location_of_barrier(unsigned number) { return location_of(number, true); }

const Instruction* wait_at_barrier(const Instruction* instruction, Warp& warp) {
  return suspend(warp, instruction, Path::State::at_barrier);
}

const Instruction* arrive_at_barrier(const Instruction* instruction, Warp& warp) {
  const Path path{instruction, warp.frame, warp.active, Path::State::ready};
  warp.block->arrivals.at(number_of(path)) += __builtin_popcount(warp.active);
  fence_lanes(warp.first_thread, warp.active, Scope::block);
  for_each_lane(warp.active, [&](int lane) {
    release_at(location_of_barrier(number_of(path)), warp.first_thread + lane);
  });
  return instruction + 1;
}

const Instruction* wait_for_grid(const Instruction* instruction, Warp& warp) {
  if (warp.block->launch->is_cooperative)
    return suspend(warp, instruction, Path::State::at_grid_barrier);
  announce(instruction, warp, first_lane(warp.active));
  report(Check::barrier, kernel_place(), "grid barrier in a launch that is not cooperative",
         "only a kernel that cudaLaunchCooperativeKernel starts may synchronise its whole grid");
  stop_kernel(cudaErrorLaunchFailure);
}

// Calls visit(warp, index of the path) for the paths in that state.
template <typename Visit>
void for_each_waiting(Block& block, Path::State state, Visit visit) {
  for (Warp& warp : block.warps) {
    for (std::size_t i = 0; i < warp.paths.size(); ++i) {
      if (warp.paths[i].state == state) visit(warp, i);
    }
  }
}

// Of the threads that wait at a barrier with the same number as `leader`.
struct Attendance {
  int threads = 0;
  int at_same_place = 0;
  int votes = 0;
};

bool is_same_place(const Path& path, const Path& leader) {
  if (path.state != leader.state) return false;
  if (path.state == Path::State::at_grid_barrier) return true;
  return number_of(path) == number_of(leader) && (!leader.at->details<BarrierKind>().is_aligned ||
                                                  waiting_line(path) == waiting_line(leader));
}

Attendance attendance_at(Block& block, const Path& leader) {
  Attendance attendance;
  for_each_waiting(block, leader.state, [&](Warp& warp, std::size_t i) {
    const Path& path = warp.paths[i];
    if (number_of(path) != number_of(leader)) return;
    const int threads = __builtin_popcount(path.lanes);
    attendance.threads += threads;
    if (is_same_place(path, leader)) attendance.at_same_place += threads;
    if (path.at->details<BarrierKind>().reduction == BarrierKind::none) return;
    attendance.votes +=
        __builtin_popcount(lanes_where(barrier_operand(path, barrier_vote)) & path.lanes);
  });
  return attendance;
}

void report_absent_threads(Block& block, const Path& leader, int present) {
  if (!running_launch.is_checked || !is_first_occurrence(Check::barrier, leader.at)) return;
  for (Warp& warp : block.warps) {
    const int threads = std::min(running_launch.threads - warp.first_thread, warp_size);
    Lanes absent = all_lanes >> (warp_size - threads);
    for (const Path& path : warp.paths)
      absent &= is_same_place(path, leader) ? ~path.lanes : all_lanes;
    if (absent == 0) continue;
    const bool is_of_grid = leader.state == Path::State::at_grid_barrier;
    return report(Check::barrier, kernel_place(waiting_line(leader)),
                  "barrier that only some threads reach",
                  fmt::format("{} of the {} threads of {} wait here, and {}. All of a {}", present,
                              running_launch.threads, describe_block(block.state.number),
                              describe_absence(warp, first_lane(absent)),
                              is_of_grid ? "grid must come to its barrier"
                                         : "block must come to the same __syncthreads()"));
  }
}

void open_barrier(Block& block, unsigned number, const Attendance& attendance) {
  std::uint32_t warps = 0;
  bool has_count = false;
  const SourceLine* line = nullptr;
  const bool has_arrivals = std::exchange(block.arrivals.at(number), 0) != 0;
  for_each_waiting(block, Path::State::at_barrier, [&](Warp& warp, std::size_t i) {
    const Path& path = warp.paths[i];
    if (number_of(path) != number) return;
    const auto reduction = path.at->details<BarrierKind>().reduction;
    const bool holds = reduction == BarrierKind::all ? attendance.votes == attendance.threads
                                                     : attendance.votes > 0;
    const U32 answer = reduction == BarrierKind::count ? attendance.votes : holds ? ~0U : 0;
    U32* const results = barrier_operand(path, barrier_result);
    for_each_lane(reduction == BarrierKind::none ? 0 : path.lanes,
                  [&](int lane) { results[lane] = answer; });
    if (has_arrivals)
      acquire_from(location_of_barrier(number), warp.first_thread + first_lane(path.lanes));
    warps |= 1U << warp.first_thread / warp_size;
    has_count |= barrier_operand(path, barrier_threads)[first_lane(path.lanes)] != 0;
    line = waiting_line(path);
    release(warp, i, path.lanes);
  });
  if (line != nullptr && block.launch->barrier_orders &&
      !block.launch->barrier_orders(number, *line))
    return;
  const bool is_partial =
      (has_count || has_arrivals) && attendance.threads < running_launch.threads;
  is_partial ? order_warps(warps) : order_block();
}

// The path of the lowest thread.
std::optional<Path> first_waiting(const Block& block, Path::State state) {
  std::optional<Path> first;
  for (auto warp = block.warps.begin(); warp != block.warps.end() && !first; ++warp) {
    for (const Path& path : warp->paths) {
      if (path.state == state && (!first || first_lane(path.lanes) < first_lane(first->lanes)))
        first = path;
    }
  }
  return first;
}

}  // namespace

bool open_barriers(Block& block) {
  std::uint64_t seen = 0;
  bool has_opened = false;
  for_each_waiting(block, Path::State::at_barrier, [&](Warp& warp, std::size_t i) {
    const Path leader = warp.paths[i];
    const unsigned number = number_of(leader);
    if ((std::exchange(seen, seen | U64{1} << number) >> number & 1) != 0) return;
    const int count = barrier_operand(leader, barrier_threads)[first_lane(leader.lanes)];
    const int expected =
        count == 0 ? running_launch.threads : std::min(count, running_launch.threads);
    const Attendance attendance = attendance_at(block, leader);
    if (attendance.threads + static_cast<int>(block.arrivals.at(number)) < expected) return;
    if (count == 0 && attendance.at_same_place != expected) return;  // abandon_barrier() reports it
    open_barrier(block, number, attendance);
    has_opened = true;
  });
  return has_opened;
}

bool abandon_barrier(Block& block) {
  const std::optional<Path> leader = first_waiting(block, Path::State::at_barrier);
  if (!leader) return false;
  const Attendance attendance = attendance_at(block, *leader);
  report_absent_threads(block, *leader, attendance.at_same_place);
  open_barrier(block, number_of(*leader), attendance);
  return true;
}

bool is_at_grid_barrier(const Block& block) {
  return first_waiting(block, Path::State::at_grid_barrier).has_value();
}

void open_grid_barrier(Block& block, bool has_any_block_ended) {
  const Path leader = *first_waiting(block, Path::State::at_grid_barrier);
  const int present = attendance_at(block, leader).threads;
  if (present != running_launch.threads) report_absent_threads(block, leader, present);
  if (has_any_block_ended && running_launch.is_checked &&
      is_first_occurrence(Check::barrier, leader.at)) {
    report(Check::barrier, kernel_place(waiting_line(leader)),
           "barrier that only some threads reach",
           describe_block(block.state.number) +
               " waits here, and another block ended without reaching it. All of a grid must come "
               "to its barrier");
  }
  for_each_waiting(block, Path::State::at_grid_barrier,
                   [](Warp& warp, std::size_t i) { release(warp, i, warp.paths[i].lanes); });
  order_after_all_blocks();
}

// bar.sync NUMBER, COUNT;  bar.red.popc.u32 RESULT, NUMBER, COUNT, VOTE;  the count is optional.
bool lower_barrier(Builder& builder, const Opcode& opcode) {
  if ((opcode.base != "bar" && opcode.base != "barrier") || opcode.has("cluster")) return false;
  BarrierKind kind{BarrierKind::none, opcode.base == "bar" || opcode.has("aligned")};
  if (opcode.has("red")) {
    kind.reduction = opcode.has("popc")  ? BarrierKind::count
                     : opcode.has("and") ? BarrierKind::all
                                         : BarrierKind::any;
  }
  const std::size_t first = opcode.has("red") ? 1 : 0;
  const std::size_t end = builder.statement().arguments.size() - first;
  std::vector<Operand> sources(3, builder.constant(0, 4));
  for (std::size_t i = first; i < std::min(end, first + 2); ++i)
    sources[i - first] = builder.source(i, "u32");
  if (opcode.has("red")) sources[2] = builder.source(end, "pred");
  const Operand result = builder.destination(opcode.has("red") ? builder.term(0) : Term{});
  const Handler run = opcode.has("grid")     ? wait_for_grid
                      : opcode.has("arrive") ? arrive_at_barrier
                                             : wait_at_barrier;
  builder.function().uses.fences |= opcode.has("arrive");
  builder.function().uses.partial_meetings |= end - first > 1;
  builder.function().needs_one_host_thread |= opcode.has("grid");
  builder.emit_wait(run, {result}, sources).detail = builder.keep(kind);
  return true;
}

}  // namespace cpu_device::detail::ptx
