// What is wrong with launches whose results are right.
#include <cuda_runtime.h>

#include <algorithm>
#include <cpu_device/inspect.hpp>
#include <harness/launch_faults.hpp>

namespace harness::detail {
namespace {

using Launches = std::vector<cpu_device::Launch>;

// Whole numbers of any usual block, so that no threads are spare for rounding up.
constexpr Size small{64, 128};
constexpr Size large{128, 256};

// A warp for each pixel stays under it. A multiplication by a block's side of 8 makes it 64.
constexpr double most_threads_for_a_pixel = 40;
constexpr std::size_t most_launches_failed = 12;

double count_of(dim3 shape) { return 1.0 * shape.x * shape.y * shape.z; }

bool looks_like_a_block(dim3 shape) {
  const double threads = count_of(shape);
  return threads >= 32 && threads <= 1024 && static_cast<int>(threads) % 32 == 0;
}

struct Run {
  Launches launches;
  bool threw = false;
};

// No kernel runs, so the results are wrong, and what the test says of them is ignored.
Run run_muted(const std::function<void(Size)>& call, Size size, std::size_t failing_launch = 0) {
  cpu_device::begin_trial();
  cpu_device::mute_kernels(true);
  if (failing_launch > 0) {
    cpu_device::fail_call("<<<>>>", static_cast<int>(failing_launch), cudaErrorInvalidValue);
  }
  Run run;
  try {
    call(size);
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch)
  } catch (const std::exception&) {
    run.threw = true;
  }
  run.launches = cpu_device::counts().launches;
  cpu_device::begin_trial();
  return run;
}

std::string shape_fault(const cpu_device::Launch& before, const cpu_device::Launch& after) {
  if (looks_like_a_block(before.grid) && count_of(after.grid) == count_of(before.grid) &&
      count_of(after.block) >= 2 * count_of(before.block)) {
    return fmt::format(
        "When the input grows, the blocks of {} grow and its grid does not, so a large one would "
        "be refused. Have the two changed places? In <<<grid, block>>> the grid comes first.",
        after.kernel);
  }
  const double more_threads =
      count_of(after.grid) * count_of(after.block) - count_of(before.grid) * count_of(before.block);
  const double each = more_threads / (large.width * large.height - small.width * small.height);
  if (each <= most_threads_for_a_pixel) return "";
  return fmt::format(
      "The launch of {} starts {:.0f} threads for each pixel. The grid counts blocks: is each side "
      "divided by that of the block?",
      after.kernel, each);
}

}  // namespace

std::string launch_fault(const std::function<void(Size)>& call) {
  const Run first = run_muted(call, small);
  const Launches later = run_muted(call, large).launches;
  for (std::size_t i = 0; i < std::min(first.launches.size(), later.size()); ++i) {
    if (first.launches[i].kernel != later[i].kernel) break;
    if (std::string fault = shape_fault(first.launches[i], later[i]); !fault.empty()) return fault;
  }
  const std::size_t count = first.threw ? 0 : first.launches.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (i >= most_launches_failed && i + 1 < count) continue;
    if (run_muted(call, small, i + 1).threw) continue;
    return fmt::format(
        "The launch of {} was refused, and nothing was thrown. Follow it with "
        "CUDA_CHECK(cudaGetLastError()).",
        first.launches[i].kernel);
  }
  return "";
}

}  // namespace harness::detail
