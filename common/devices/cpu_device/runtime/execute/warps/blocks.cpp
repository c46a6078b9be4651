#include "blocks.hpp"

#include <algorithm>
#include <list>

#include "barriers.hpp"
#include "checks/launch_events.hpp"
#include "checks/order.hpp"
#include "control.hpp"
#include "warp_calls.hpp"

namespace cpu_device::detail::ptx {
namespace {

// After this many rounds in which nothing but polling went on, other blocks get a turn.
constexpr int rounds_in_a_turn = 256;

uint3 position_of(std::size_t number, dim3 size) {
  return {unsigned(number % size.x), unsigned(number / size.x % size.y),
          unsigned(number / size.x / size.y)};
}

void lay_out_warps(Block& block) {
  block.warps.resize((running_launch.threads + warp_size - 1) / warp_size);
  for (int thread = 0; thread < running_launch.threads; ++thread) {
    Warp& warp = block.warps[thread / warp_size];
    const int lane = thread % warp_size;
    const uint3 index = position_of(thread, block.launch->block);
    warp.block = &block;
    warp.first_thread = thread - lane;
    warp.thread_index[0].of[lane] = index.x;
    warp.thread_index[1].of[lane] = index.y;
    warp.thread_index[2].of[lane] = index.z;
  }
}

void start_warp(Warp& warp) {
  warp.alive = all_lanes >> std::max(0, warp.first_thread + warp_size - running_launch.threads);
  warp.impatience = 0;
  warp.has_undefined = false;
  warp.have_written = 0;
  warp.last_poll = nullptr;
  warp.copies.clear();
  enter(warp, *warp.block->launch->kernel->function, nullptr, warp.alive);
}

// Returns whether the block has ended.
bool take_turn(Block& block, bool is_new) {
  for (int rounds = 0; rounds < rounds_in_a_turn; is_new = false) {
    bool is_polling = false;
    for (Warp& warp : block.warps) {
      if (is_new) start_warp(warp);
      is_polling |= run_warp(warp);
    }
    rounds += static_cast<int>(is_polling);
    if (open_barriers(block) || is_polling) continue;
    if (std::any_of(block.warps.begin(), block.warps.end(), abandon_warp_call)) continue;
    if (!abandon_barrier(block)) return !is_at_grid_barrier(block);
  }
  return false;
}

class BlockRunner {
 public:
  BlockRunner(const KernelLaunch& launch, GridProgress& progress,
              const std::function<void()>& after_block)
      : launch_(launch), progress_(progress), after_block_(after_block) {}

  void run() {
    while (progress_.fault == cudaSuccess) {
      const bool has_started = has_room() && start_block();
      if (resident_.empty() && !has_started) return;
      if (!has_started || !launch_.is_cooperative) resume_blocks();
    }
  }

  MemoryCost cost;

 private:
  bool has_room() const {
    const cudaDeviceProp& card = properties();
    const int on_each = std::min(card.maxBlocksPerMultiProcessor,
                                 card.maxThreadsPerMultiProcessor / running_launch.threads);
    return launch_.is_cooperative ||
           static_cast<int>(resident_.size()) < on_each * card.multiProcessorCount;
  }

  bool start_block() {
    std::size_t number = progress_.next_block++;
    const dim3 grid = launch_.grid;
    const std::size_t count = std::size_t{grid.x} * grid.y * grid.z;
    if (number >= count) return false;
    // The last two change places, so that the highest number does not pass for the last to end.
    if (launch_.kernel->uses.fences && count >= 2 && number >= count - 2 && !launch_.is_cooperative)
      number = 2 * count - 3 - number;
    if (spare_.empty()) {
      Block& block = spare_.emplace_back();
      block.launch = &launch_;
      block.state.cost = &cost;
      lay_out_warps(block);
    }
    const auto block = spare_.begin();
    resident_.splice(resident_.end(), spare_, block);
    block->index = position_of(number, grid);
    block->state.number = number;
    block->arrivals.fill(0);
    running.block = &block->state;
    on_block_start();
    if (take_turn(*block, true)) end_block(block);
    return true;
  }

  void end_block(std::list<Block>::iterator block) {
    on_block_end();
    spare_.splice(spare_.begin(), resident_, block);
    has_any_ended_ = true;
    after_block_();
  }

  void resume_blocks() {
    const auto is_idle = [](const Block& block) {
      return std::all_of(block.warps.begin(), block.warps.end(), [](const Warp& warp) {
        return std::all_of(warp.paths.begin(), warp.paths.end(), [](const Path& path) {
          return path.state == Path::State::at_grid_barrier;
        });
      });
    };
    if (std::all_of(resident_.begin(), resident_.end(), is_idle)) {
      for (Block& block : resident_) {
        running.block = &block.state;
        open_grid_barrier(block, has_any_ended_);
      }
    }
    for (auto next = resident_.begin(); next != resident_.end();) {
      const auto block = next++;
      running.block = &block->state;
      order_block_resumed();
      if (take_turn(*block, false)) end_block(block);
    }
  }

  const KernelLaunch& launch_;
  GridProgress& progress_;
  const std::function<void()>& after_block_;
  std::list<Block> resident_;
  std::list<Block> spare_;
  bool has_any_ended_ = false;
};

}  // namespace

MemoryCost run_blocks(const KernelLaunch& launch, GridProgress& progress,
                      const std::function<void()>& after_block) {
  BlockRunner runner(launch, progress, after_block);
  try {
    runner.run();
  } catch (const KernelFault& fault) {
    progress.fault = fault.error;
    on_block_end();
  }
  running = {};
  return runner.cost;
}

}  // namespace cpu_device::detail::ptx
