// Host code's accesses to memory that the device has a part in.
#include <fmt/core.h>

#include <csignal>

#include "access_reports.hpp"
#include "host_signals.hpp"
#include "state/variables.hpp"
#include "stream_races.hpp"

namespace cpu_device::detail {

void examine_host_access(const Access& access) {
  if (host_function != nullptr) {
    note_function_access(access);
  } else if (has_host_signals) {
    note_thread_access(access);
  }
  if (const Allocation* variable = variable_behind(access.address)) {
    report_access(Check::device_pointer, access, "of device memory on the host", [&] {
      return describe(*variable) + "; only kernels and the symbol copies can reach device memory";
    });
  }
  const Allocation* allocation = owner_of(access.address);
  if (allocation == nullptr) return;
  if (!allocation->is_on_device()) {
    if (is_inside(access, *allocation) && host_function == nullptr) {
      check_host_race(access, *allocation);
    }
    return;
  }
  if (is_unchecked()) std::raise(SIGSEGV);
  report_access(Check::device_pointer, access, "of device memory on the host", [&] {
    return target_of(access, *allocation) + "; only kernels and cudaMemcpy can reach device memory";
  });
}

}  // namespace cpu_device::detail
