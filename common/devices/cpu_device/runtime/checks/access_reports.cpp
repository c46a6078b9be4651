#include "access_reports.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "indices.hpp"
#include "kernel_references.hpp"
#include "state/variables.hpp"

namespace cpu_device::detail {
namespace {

bool is_mapped(std::uintptr_t address) {
  return msync(pointer_to(address / getpagesize() * getpagesize()), 1, MS_ASYNC) == 0;
}

}  // namespace

std::string describe_access(const Access& access, const std::string& what) {
  return fmt::format("{} {} {}", running.block != nullptr ? describe_thread() : "host code",
                     access.is_write ? "wrote" : "read", what);
}

std::string target_of(const Access& access, const Allocation& allocation) {
  return describe_target(access.address, access.bytes, allocation);
}

void report_access(Check check, const Access& access, const char* title,
                   const std::function<std::string()>& make_detail) {
  if (is_unchecked() || !is_first_occurrence(check, access.instruction)) return;
  report(check, running.block != nullptr ? kernel_place() : sys::Stack::here().user_line(),
         fmt::format("{} {}", access.is_write ? "write" : "read", title),
         describe_access(access, make_detail()));
}

bool is_inside(const Access& access, const Allocation& allocation) {
  if (!allocation.live) {
    report_access(Check::use_after_free, access, "of freed memory", [&] {
      return target_of(access, allocation) + ", which was freed" + line_suffix(allocation.freed_at);
    });
    return false;
  }
  if (allocation.holds(access.address, access.bytes)) return true;
  if (allocation.variable != nullptr) forget_bad_indices();
  report_access(
      Check::out_of_bounds, access,
      allocation.space == Space::shared ? "out of bounds in shared memory" : "out of bounds",
      [&] { return target_of(access, allocation); });
  return false;
}

bool is_partly_written(const Access& access, const Allocation& allocation,
                       const std::uint8_t* flags) {
  const auto offset = static_cast<std::ptrdiff_t>(access.address - allocation.base);
  const std::ptrdiff_t begin = std::max<std::ptrdiff_t>(offset + access.whole_begin, 0);
  const std::ptrdiff_t end = std::min(offset + std::max(access.whole_end, int(access.bytes)),
                                      static_cast<std::ptrdiff_t>(allocation.bytes));
  return std::any_of(flags + begin, flags + end, [](std::uint8_t flag) { return flag != 0; });
}

std::byte* nowhere() {
  alignas(32) static thread_local std::array<std::byte, 32> bytes;
  bytes.fill(std::byte{poison_byte});
  return bytes.data();
}

void stop_at_misaligned(const Access& access, const Allocation* allocation) {
  report_access(Check::misaligned, access, "at a misaligned address", [&] {
    return fmt::format("{}; a {}-byte value must start at a multiple of {}",
                       allocation != nullptr ? target_of(access, *allocation) : "a local variable",
                       access.bytes, access.bytes);
  });
  stop_kernel(cudaErrorMisalignedAddress);
}

void stop_at_wild_address(const Access& access) {
  if (is_unchecked()) stop_kernel(cudaErrorIllegalAddress);
  report_bad_indices();  // one may have overwritten the pointer
  const auto address = [&] { return fmt::format("address {:#x}", access.address); };
  if (const Allocation* variable = variable_behind(access.address)) {
    report_access(Check::host_pointer, access, "of host memory in a kernel", [&] {
      return fmt::format(
          "the host's stand-in for {}; name it in the kernel, or pass what cudaGetSymbolAddress "
          "gives",
          describe(*variable));
    });
  } else if (access.address < (1 << 20)) {
    report_access(Check::out_of_bounds, access, "through a null pointer", address);
  } else if (is_reserved(access.address) || !is_mapped(access.address)) {
    report_access(Check::out_of_bounds, access, "out of bounds",
                  [&] { return address() + ", which is far from every allocation"; });
  } else {
    report_access(Check::host_pointer, access, "of host memory in a kernel",
                  [&] { return describe_host_address(access.address); });
  }
  stop_kernel(cudaErrorIllegalAddress);
}

}  // namespace cpu_device::detail
