#include "launch.hpp"

#include <fmt/core.h>

#include <cfenv>
#include <chrono>
#include <thread>

#include "checks/launch_events.hpp"
#include "checks/traffic.hpp"
#include "ptx/function.hpp"
#include "recording/recorder.hpp"
#include "state/variables.hpp"
#include "warps/blocks.hpp"

namespace cpu_device::detail {
namespace {

// A launch that is over sooner is not worth starting threads for.
constexpr std::chrono::milliseconds time_on_one_thread{2};

// Unchecked blocks have only memory in common, so all the processor's cores can take them.
std::vector<MemoryCost> run_grid(const KernelLaunch& launch, ptx::GridProgress& progress) {
  // Looking up registered memory takes the lock that the launching thread holds.
  bool may_spread = !running_launch.is_checked && !launch.is_cooperative &&
                    !launch.kernel->needs_one_host_thread && !has_registered_memory &&
                    recorder == nullptr;
  std::vector<MemoryCost> costs(may_spread ? std::max(1U, std::thread::hardware_concurrency()) : 1);
  std::vector<std::thread> workers;
  const auto start = std::chrono::steady_clock::now();
  costs[0] = ptx::run_blocks(launch, progress, [&] {
    if (!may_spread || std::chrono::steady_clock::now() - start < time_on_one_thread) return;
    may_spread = false;
    for (std::size_t i = 1; i < costs.size(); ++i) {
      workers.emplace_back([&, i] { costs[i] = ptx::run_blocks(launch, progress, [] {}); });
    }
  });
  for (std::thread& worker : workers) worker.join();
  return costs;
}

std::size_t bytes_of_sectors(const Ranges& ranges) {
  Ranges sectors;
  for (const auto [begin, end] : ranges.list()) {
    sectors.add(begin / sector_bytes, (end - 1) / sector_bytes + 1 - begin / sector_bytes);
  }
  return sectors.bytes() * sector_bytes;
}

// Unchecked there is no footprint. No more of an allocation can have been read than all of it.
std::size_t estimated_distinct_bytes(const std::vector<MemoryCost>& costs) {
  std::map<std::pair<const Allocation*, int>, std::size_t> requested;
  for (const MemoryCost& cost : costs) {
    for (const auto& [allocation, bytes] : cost.by_allocation) {
      for (const int side : {0, 1}) requested[{allocation, side}] += bytes.at(side);
    }
  }
  std::size_t total = 0;
  for (const auto& [key, bytes] : requested) {
    total += key.first != nullptr ? std::min(bytes, key.first->bytes) : bytes;
  }
  return total;
}

double threads_in(dim3 size) { return 1.0 * size.x * size.y * size.z; }

}  // namespace

Work run_kernel(const KernelLaunch& launch) {
  dynamic_shared_declaration().bytes = launch.shared_bytes;
  on_launch_start(launch.grid, launch.block, launch.kernel->function->is_in_thrust_or_cub,
                  launch.kernel->uses);
  if (recorder != nullptr) recorder->on_launch_start(launch);
  ptx::GridProgress progress;
  std::fenv_t hosts_rounding{};
  std::fegetenv(&hosts_rounding);
  std::fesetenv(FE_DFL_ENV);
  const std::vector<MemoryCost> costs = run_grid(launch, progress);
  std::fesetenv(&hosts_rounding);
  raise_fault(progress.fault);
  Footprint used = on_launch_end();
  if (recorder != nullptr) recorder->on_launch_end(progress.fault);

  const std::size_t distinct_bytes = bytes_of_sectors(used.reads) + bytes_of_sectors(used.writes) +
                                     estimated_distinct_bytes(costs);
  std::size_t requested_bytes = 0;
  for (const MemoryCost& cost : costs) requested_bytes += cost.requested_bytes;
  const double seconds = threads_in(launch.grid) * threads_in(launch.block) * thread_seconds +
                         static_cast<double>(distinct_bytes) / memory_rate +
                         static_cast<double>(requested_bytes) / cache_rate;
  Work work{Engine::compute, seconds, std::move(used),
            fmt::format("the kernel {}", launch.kernel->name)};
  work.has_fences = launch.kernel->uses.fences;
  return work;
}

}  // namespace cpu_device::detail
