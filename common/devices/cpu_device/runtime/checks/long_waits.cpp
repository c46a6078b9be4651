#include "checks/long_waits.hpp"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "core/findings.hpp"
#include "state/arena.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {

void check_long_wait(std::uintptr_t address) {
  using namespace std::chrono_literals;
  static std::mutex mutex;
  static std::uint64_t launch = 0;
  static std::chrono::steady_clock::time_point since;
  static bool has_warned = false;
  const std::lock_guard lock(mutex);
  const auto now = std::chrono::steady_clock::now();
  if (std::exchange(launch, timeline.serial + 1) != timeline.serial + 1) since = now;

  const Allocation* const flag = owner_of(address);
  const bool is_hosts = flag != nullptr && !flag->is_on_device() && flag->space != Space::managed;
  if (now - since < (is_hosts ? 2s : 10s) || (has_warned && !is_hosts)) return;
  const char* const reason =
      "The CPU device runs a kernel to its end during the launch, so it cannot run one that waits "
      "for the host or for later work. Use a GPU for that";
  if (is_hosts) {
    refuse_program(
        fmt::format("the kernel keeps polling {}. {}", describe_target(address, 1, *flag), reason),
        current_call().stack.user_line());
  }
  has_warned = true;
  fmt::print(stderr, "note: a kernel{} has been polling one address for 10 seconds. {}\n",
             line_suffix(current_call().stack), reason);
}

}  // namespace cpu_device::detail
