#include "thread_work.hpp"

#include <algorithm>
#include <cpu_device/inspect.hpp>
#include <map>
#include <utility>

#include "block_state.hpp"

namespace cpu_device::detail {
namespace {

// A thread is busy if the busiest has at most this many times its work.
constexpr std::size_t busy_ratio = 8;

constexpr std::size_t least_image_bytes = 4 << 10;

struct ImageAccess {
  bool is_write;
  std::uintptr_t begin;
  std::uintptr_t end;
  const SourceLine* line;
};

struct ThreadTally {
  std::vector<ImageAccess> in_images;
  std::size_t accesses = 0;
  std::size_t since_barrier = 0;
  std::size_t global_stores = 0;
  std::size_t shared_accesses = 0;
};

struct BlockTally {
  std::vector<ThreadTally> threads = std::vector<ThreadTally>(running_launch.threads);
  std::map<const SourceLine*, std::vector<std::size_t>> by_line;  // for each thread
  std::uint32_t barrier = 0;                                      // the time of the latest
  std::size_t steps = 0;                                          // before that barrier

  // A barrier makes every thread wait for the one that had most to do.
  void pass_barrier() {
    std::size_t most = 0;
    for (ThreadTally& thread : threads) {
      most = std::max(most, std::exchange(thread.since_barrier, 0));
    }
    steps += most;
  }
};

struct LaunchTally {
  std::map<const BlockState*, BlockTally> resident;
  std::map<std::size_t, std::size_t> threads_by_accesses;
  ThreadWork work;
};
auto& launch_tally = *new LaunchTally;

// Returns the tally of the running block.
BlockTally& tally_lanes(Lanes lanes, int first_thread) {
  BlockTally& block = launch_tally.resident[running.block];
  const std::uint32_t barrier = running.block->order.last_barrier;
  if (std::exchange(block.barrier, barrier) != barrier) block.pass_barrier();
  for_each_lane(lanes, [&](int lane) {
    ++block.threads[first_thread + lane].accesses;
    ++block.threads[first_thread + lane].since_barrier;
  });
  return block;
}

void tally_accesses(Lanes lanes, int first_thread, bool is_write, Space space) {
  BlockTally& block = tally_lanes(lanes, first_thread);
  std::vector<std::size_t>& on_line = block.by_line[running.line];
  on_line.resize(block.threads.size());
  for_each_lane(lanes, [&](int lane) {
    ThreadTally& thread = block.threads[first_thread + lane];
    ++on_line[first_thread + lane];
    if (space == Space::shared) {
      ++thread.shared_accesses;
    } else if (is_write) {
      ++thread.global_stores;
    }
  });
}

void note_load_width(const AccessKind& kind, std::uintptr_t address) {
  const Rows& rows = trial().counts.watched_rows;
  const std::size_t offset = address - reinterpret_cast<std::uintptr_t>(rows.first);
  if (kind.is_write || offset >= rows.pitch_bytes * rows.count ||
      offset % rows.pitch_bytes >= rows.row_bytes) {
    return;
  }
  const std::size_t bytes = std::max<std::size_t>(kind.whole_end, kind.bytes) - kind.whole_begin;
  std::optional<ThreadWork::Load>& narrowest = launch_tally.work.narrowest_load;
  if (!narrowest || bytes < narrowest->bytes) narrowest = {kernel_place(), bytes};
}

void log_image_accesses(const WarpAccess& access) {
  const Allocation* owner = owner_of(access.addresses[first_lane(access.lanes)]);
  if (owner == nullptr || owner->space == Space::constant ||
      (owner->pitch_bytes == 0 && owner->bytes < least_image_bytes)) {
    return;
  }
  BlockTally& block = launch_tally.resident[running.block];
  for_each_lane(access.lanes, [&](int lane) {
    const std::uintptr_t address = access.addresses[lane];
    block.threads[access.first_thread + lane].in_images.push_back(
        {access.kind.is_write, address, address + access.kind.bytes, running.line});
  });
}

void note_longest_stretch(std::vector<ImageAccess>& accesses, ThreadWork::Stretch& longest) {
  std::stable_sort(accesses.begin(), accesses.end(), [](const auto& a, const auto& b) {
    return std::pair(a.is_write, a.begin) < std::pair(b.is_write, b.begin);
  });
  ImageAccess stretch{};
  for (const ImageAccess& access : accesses) {
    if (access.is_write != stretch.is_write || access.begin > stretch.end) stretch = access;
    stretch.end = std::max(stretch.end, access.end);
    if (stretch.end - stretch.begin <= longest.bytes) continue;
    longest = {kernel_place(access.line), stretch.end - stretch.begin, access.is_write};
  }
}

// Of equals, the first line by name is kept, so that no address decides.
void note_busiest_line(const BlockTally& block, ThreadWork::BusiestLine& busiest) {
  for (const auto& [line, counts] : block.by_line) {
    const auto most = std::max_element(counts.begin(), counts.end());
    if (*most < busiest.accesses) continue;
    std::string place = kernel_place(line);
    if (*most == busiest.accesses && place >= busiest.place) continue;
    busiest = {std::move(place),
               describe_thread(static_cast<int>(most - counts.begin())) + " of " +
                   describe_block(running.block->number),
               *most};
  }
}

}  // namespace

bool counting_thread_work = false;

void start_thread_work() {
  counting_thread_work = trial().counts.thread_work_is_counted && running_launch.is_checked;
  if (counting_thread_work) launch_tally = {};
}

__attribute__((noinline)) void count_warp_work(const WarpAccess& access, Space space) {
  tally_accesses(access.lanes, access.first_thread, access.kind.is_write, space);
  if (space == Space::shared) return;
  if (trial().counts.traffic_is_counted) log_image_accesses(access);
  if (trial().counts.watched_rows.count == 0) return;
  for_each_lane(access.lanes,
                [&](int lane) { note_load_width(access.kind, access.addresses[lane]); });
}

__attribute__((noinline)) void count_texel_work(const Access& access) {
  tally_accesses(1, running.thread, access.is_write, Space::device);
  note_load_width(access, access.address);
}

__attribute__((noinline)) void count_warp_call_work(Lanes lanes, int first_thread) {
  tally_lanes(lanes, first_thread);
}

void end_block_work() {
  if (!counting_thread_work) return;
  auto ended = launch_tally.resident.extract(running.block);
  if (ended.empty()) return;
  BlockTally& block = ended.mapped();
  block.pass_barrier();
  ThreadWork& work = launch_tally.work;
  std::size_t accesses = 0;
  for (ThreadTally& thread : block.threads) {
    if (thread.accesses == 0) continue;
    note_longest_stretch(thread.in_images, work.longest_stretch);
    accesses += thread.accesses;
    ++launch_tally.threads_by_accesses[thread.accesses];
    work.most_global_stores = std::max(work.most_global_stores, thread.global_stores);
    work.most_shared_accesses = std::max(work.most_shared_accesses, thread.shared_accesses);
  }
  work.accesses += accesses;
  work.busiest_block_accesses = std::max(work.busiest_block_accesses, accesses);
  work.steps_of_all_blocks += block.steps;
  work.most_steps = std::max(work.most_steps, block.steps);
  note_busiest_line(block, work.busiest_line);
}

void end_thread_work() {
  if (!std::exchange(counting_thread_work, false)) return;
  const auto& threads = launch_tally.threads_by_accesses;
  for (const auto& [accesses, count] : threads) {
    if (accesses * busy_ratio >= threads.rbegin()->first) launch_tally.work.busy_threads += count;
  }
  std::vector<Launch>& launches = counts_of_caller().launches;
  if (!launches.empty()) launches.back().work = launch_tally.work;
}

}  // namespace cpu_device::detail

void cpu_device::count_thread_work() { detail::trial().counts.thread_work_is_counted = true; }

void cpu_device::watch_loads(const Rows& rows) {
  detail::trial().counts.watched_rows = rows;
  count_thread_work();
}
