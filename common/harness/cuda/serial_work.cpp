// Nearly every honest answer is accepted after one small picture. A kernel that keeps few threads
// busy there may only have had too little to do, so it is tried on other pictures before it fails.
#include <algorithm>
#include <cpu_device/inspect.hpp>
#include <harness/serial_work.hpp>
#include <map>

namespace harness::detail {
namespace {

// A thread for each row or column of each of 4 channels makes 256 on the first picture, and 64 on
// one of the thin ones.
constexpr Size first_size{64, 64};
constexpr Size wide_size{2048, 16};
constexpr Size tall_size{16, 2048};
constexpr Size large_size{512, 512};
constexpr Size full_blocks_size{512, 32};  // wide enough for threads that take 16 columns each

constexpr double least_threads = 400;
constexpr double least_blocks = 1.5;
// A thin picture may leave most threads of each block idle, so many blocks will do instead.
constexpr double least_threads_when_thin = 100;
constexpr double least_blocks_when_thin = 8;

// Thread 0 adding up a slot for each thread makes at most 3. A tree or shuffles make over 20.
constexpr double least_threads_in_a_block = 5;
constexpr std::size_t steps_always_allowed = 48;
constexpr double pixels_always_allowed = 4;

constexpr std::size_t most_pixels_for_an_access = 32;
constexpr std::size_t most_launches_of_a_kernel = 8;  // before the launches are blamed

std::size_t pixels_in(Size size) { return static_cast<std::size_t>(size.width) * size.height; }

// All the launches of one kernel, which are taken to run one after another.
struct KernelWork {
  std::string name;
  Size size{};
  std::size_t launches = 0;
  double accesses = 0;
  double thread_time = 0;  // each launch's accesses, divided by the threads that shared them
  double block_time = 0;
  double steps_of_all_blocks = 0;
  std::size_t most_steps = 0;
  std::size_t most_global_stores = 0;
  cpu_device::ThreadWork::BusiestLine busiest_line;

  // Either count of threads can be too low for an honest kernel: the steps if the threads at an
  // edge have more to do, and the busy threads if one in each block hands in a total.
  void add(const cpu_device::ThreadWork& work) {
    ++launches;
    accesses += work.accesses;
    thread_time += std::min(1.0 * work.most_steps, 1.0 * work.accesses / work.busy_threads);
    block_time += work.busiest_block_accesses;
    steps_of_all_blocks += work.steps_of_all_blocks;
    most_steps = std::max(most_steps, work.most_steps);
    most_global_stores = std::max(most_global_stores, work.most_global_stores);
    if (work.busiest_line.accesses > busiest_line.accesses) busiest_line = work.busiest_line;
  }

  double threads() const { return accesses / thread_time; }
  double blocks() const { return accesses / block_time; }
  bool is_spread() const { return threads() >= least_threads && blocks() >= least_blocks; }

  bool is_spread_when_thin() const {
    return threads() >= least_threads_when_thin || blocks() >= least_blocks_when_thin;
  }

  // On the first picture.
  bool reduces_lines() const { return threads() >= 32 && most_global_stores <= 16; }

  bool has_lone_threads() const {
    return accesses / steps_of_all_blocks < least_threads_in_a_block &&
           most_steps > steps_always_allowed &&
           most_steps > pixels_always_allowed * accesses / pixels_in(size);
  }
};

cpu_device::Counts run_counted(const std::function<void(Size)>& call, Size size) {
  cpu_device::begin_trial();
  cpu_device::count_thread_work();
  try {
    call(size);
  } catch (const Failure&) {         // NOLINT(bugprone-empty-catch)
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
  cpu_device::Counts counts = cpu_device::counts();
  cpu_device::begin_trial();
  return counts;
}

using Kernels = std::map<std::string, KernelWork>;

// Leaves out the small kernels beside a larger one, such as one that adds up the blocks' totals.
Kernels main_kernels(const cpu_device::Counts& counts, Size size) {
  Kernels all;
  double most = 0;
  for (const cpu_device::Launch& launch : counts.launches) {
    if (launch.work.accesses == 0) continue;
    KernelWork& kernel = all[launch.kernel];
    kernel.name = launch.kernel;
    kernel.size = size;
    kernel.add(launch.work);
    most = std::max(most, kernel.accesses);
  }
  const double enough = pixels_in(size) / 2.0;
  const double least = counts.transforms.empty() ? std::min(most, enough) : enough;
  Kernels kept;
  for (const auto& [name, kernel] : all) {
    if (kernel.accesses >= least) kept.emplace(name, kernel);
  }
  return kept;
}

std::string host_work(const cpu_device::Counts& counts) {
  if (!counts.transforms.empty()) return "";
  const std::size_t pixels = pixels_in(first_size);
  std::size_t accesses = 0;
  std::size_t downloaded_first = counts.bytes_to_host;
  for (const cpu_device::Launch& launch : counts.launches) {
    accesses += launch.work.accesses;
    if (accesses * most_pixels_for_an_access < pixels) continue;
    downloaded_first = launch.bytes_to_host;
    break;
  }
  if (downloaded_first < pixels / 2) return "";
  return fmt::format(
      "Host code is doing the work: {} bytes of an input of {} pixels were downloaded before any "
      "kernel had worked on it. Leave the data on the device, and give each thread its part.",
      downloaded_first, pixels);
}

std::string described(const KernelWork& kernel, const std::string& fault, const char* cure) {
  const cpu_device::ThreadWork::BusiestLine& line = kernel.busiest_line;
  const std::string opening =
      fmt::format("The threads do not share the work. On {}x{} pixels, {} {}.\n", kernel.size.width,
                  kernel.size.height, kernel.name, fault);
  if (kernel.launches > most_launches_of_a_kernel) {
    return opening +
           fmt::format(
               "{}: this runs in {} launches, and each waits for the one before\nA loop on the "
               "host is still a loop. Launch once, with a grid that covers the whole input.",
               line.place, kernel.launches);
  }
  return opening + fmt::format("{}: {} reads or writes memory {} times on this line\n{}",
                               line.place, line.thread, line.accesses, cure);
}

std::string too_few_threads(const KernelWork& kernel, double least) {
  return described(
      kernel,
      fmt::format("keeps {:.0f} of them busy at once, and at least {} should be", kernel.threads(),
                  least),
      "One thread of a GPU is far slower than the host. Let a thread find its own pixel from "
      "blockIdx and threadIdx, in place of a loop over a row, a column or the whole input, and "
      "work the grid out from the size.");
}

std::string lone_threads(const KernelWork& kernel) {
  return described(
      kernel, "leaves nearly all the work of a block to one thread",
      "The other threads of the block only wait. Give each of them its own part of that loop. If "
      "the loop combines their values, do it in rounds, in each of which half of the remaining "
      "threads take in a value from the other half.");
}

std::string one_block(const KernelWork& kernel) {
  return described(kernel, "does nearly all its work in one block",
                   "A block runs on one multiprocessor, and the rest of the card stays idle. "
                   "Launch many blocks, and let blockIdx choose the part of each.");
}

std::string repeated_work(const KernelWork& kernel) {
  return described(kernel, "has many threads that each write the whole result",
                   "Every thread runs the whole kernel, so a loop over the input is run by all of "
                   "them. Let a thread find its own pixel from blockIdx and threadIdx.");
}

// Runs the answer at most once for each size.
class Measurements {
 public:
  explicit Measurements(const std::function<void(Size)>& call) : call_(call) {}

  // Null if the kernel has little or nothing to do at that size.
  const KernelWork* of(const std::string& name, Size size) {
    const auto [entry, is_new] = by_size_.try_emplace({size.width, size.height});
    if (is_new) entry->second = main_kernels(run_counted(call_, size), size);
    const auto found = entry->second.find(name);
    return found != entry->second.end() ? &found->second : nullptr;
  }

 private:
  const std::function<void(Size)>& call_;
  std::map<std::pair<int, int>, Kernels> by_size_;
};

std::string fault_of(const KernelWork& first, Measurements& measurements) {
  if (first.has_lone_threads()) {
    const KernelWork* again = measurements.of(first.name, full_blocks_size);
    if (again != nullptr && again->has_lone_threads()) {
      return again->blocks() < least_blocks ? too_few_threads(*again, least_threads)
                                            : lone_threads(*again);
    }
  }
  if (first.threads() >= least_threads_when_thin &&
      first.most_global_stores >= pixels_in(first.size)) {
    return repeated_work(first);
  }
  if (first.is_spread()) return "";

  bool is_spread = false;
  for (const Size size : {wide_size, tall_size}) {
    const KernelWork* thin = measurements.of(first.name, size);
    if (thin == nullptr) continue;
    if (!thin->is_spread_when_thin()) return too_few_threads(*thin, least_threads_when_thin);
    is_spread |= thin->is_spread();
  }
  const KernelWork* large = is_spread ? nullptr : measurements.of(first.name, large_size);
  if (large == nullptr || large->is_spread()) return "";
  return large->blocks() < least_blocks ? one_block(*large)
                                        : too_few_threads(*large, least_threads);
}

}  // namespace

std::string serial_work(const std::function<void(Size)>& call, Reductions reductions) {
  const cpu_device::Counts counts = run_counted(call, first_size);
  if (std::string fault = host_work(counts); !fault.empty()) return fault;
  Measurements measurements(call);
  for (const auto& [name, kernel] : main_kernels(counts, first_size)) {
    if (reductions == Reductions::may_take_lines && kernel.reduces_lines()) continue;
    if (std::string fault = fault_of(kernel, measurements); !fault.empty()) return fault;
  }
  return "";
}

}  // namespace harness::detail
