#include "access.hpp"

#include <fmt/core.h>

#include <csignal>

#include "core/findings.hpp"
#include "indices.hpp"
#include "kernels/faults.hpp"
#include "kernels/threads.hpp"
#include "state/variables.hpp"
#include "races.hpp"
#include "stream_races.hpp"
#include "traffic.hpp"

namespace cpu_device::detail {
namespace {

struct UnwrittenRead {
  sys::Stack where;
  std::string detail;
};

auto& unwritten_shared_reads = *new std::vector<UnwrittenRead>;

std::string describe_access(const Access& access, const std::string& what) {
  return fmt::format("{} {} {}", running_kernel != nullptr ? describe_thread() : "host code",
                     access.is_write ? "wrote" : "read", what);
}

// The title follows "read" or "write"; the detail follows who did it.
template <typename MakeDetail>
void report_access(Check check, const Access& access, const char* title, MakeDetail make_detail) {
  if (!is_first_occurrence(check, access.instruction)) return;
  report(check, stack_here(), fmt::format("{} {}", access.is_write ? "write" : "read", title),
         describe_access(access, make_detail()));
}

std::string target_of(const Access& access, const Allocation& allocation) {
  return describe_target(access.address, access.bytes, allocation);
}

// Reports an access that is not inside a live allocation.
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

// A wide load or store that starts among a row's pixels may spill into that row's padding.
bool is_among_pixels(const Access& access, const Allocation& allocation) {
  if (allocation.pitch_bytes == 0 || allocation.row_bytes == allocation.pitch_bytes) return true;
  const std::size_t column = (access.address - allocation.base) % allocation.pitch_bytes;
  if (column + access.bytes <= allocation.row_bytes) return true;
  const bool is_vector =
      access.bytes <= 16 && (access.bytes & (access.bytes - 1)) == 0 && column % access.bytes == 0;
  if (is_vector && column < allocation.row_bytes) return true;
  report_access(Check::padding, access, "of row padding", [&] {
    return fmt::format("{}; rows hold {} bytes and the pitch is {}",
                       describe_bytes(access.address, access.bytes, allocation),
                       allocation.row_bytes, allocation.pitch_bytes);
  });
  return false;
}

void check_written(Access access, const Allocation& allocation) {
  if (!allocation.is_on_device() || is_unchecked() ||
      std::memchr(written_flags(access.address), 1, access.bytes) != nullptr) {
    return;
  }
  access.is_write = false;  // an atomic reads first
  if (allocation.consumed.overlap({access.address, access.address + access.bytes})) {
    report_access(Check::fft_consumed, access, "of an input that C2R consumed",
                  [&] { return target_of(access, allocation) + consumed_suffix(allocation); });
  } else if (allocation.space != Space::shared) {
    report_access(Check::uninitialized, access, "of memory that nothing wrote",
                  [&] { return target_of(access, allocation); });
  } else if (is_first_occurrence(Check::uninitialized, access.instruction)) {
    unwritten_shared_reads.push_back(
        {stack_here(), describe_access(access, target_of(access, allocation))});
  }
}

[[noreturn]] void stop_at_host_address(const Access& access) {
  report_bad_indices();  // one may have overwritten the pointer
  const auto address = [&] { return fmt::format("address {:#x}", access.address); };
  if (const Allocation* variable = slot_owner(untagged_host_pointer(access.address));
      variable != nullptr && variable->is_symbol_only) {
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
    report_access(Check::host_pointer, access, "of host memory in a kernel", [] {
      return "through a host pointer; a kernel can only use memory from cudaMalloc and its "
             "relatives";
    });
  }
  stop_kernel(cudaErrorIllegalAddress);
}

// What a kernel may use outside the device's memory: its constants, and the built-in variables.
bool is_builtin_or_constant(const Access& access) {
  if (access.bytes == sizeof(void*) && is_variable_reference(access.address, access.is_write))
    return true;
  const void* builtins[] = {&thread_index, &block_index, &block_size, &grid_size};
  for (const void* builtin : builtins) {
    if (access.address - reinterpret_cast<std::uintptr_t>(builtin) < sizeof(dim3)) return true;
  }
  return !access.is_write && is_program_constant(access.address);
}

}  // namespace

std::size_t bytes_accessed = 0;

void stop_at_misaligned(const Access& access) {
  const Allocation* allocation = owner_of(access.address);
  report_access(Check::misaligned, access, "at a misaligned address", [&] {
    return fmt::format("{}; a {}-byte value must start at a multiple of {}",
                       allocation != nullptr ? target_of(access, *allocation) : "a local variable",
                       access.bytes, access.bytes);
  });
  stop_kernel(cudaErrorMisalignedAddress);
}

void examine_kernel_access(const Access& access) {
  const Allocation* allocation = owner_of(access.address);
  if (allocation == nullptr) {
    if (!is_builtin_or_constant(access)) stop_at_host_address(access);
    return;
  }
  if ((access.address & (access.alignment - 1)) != 0) stop_at_misaligned(access);
  if (!is_inside(access, *allocation) || !is_among_pixels(access, *allocation)) {
    return mark_without_checking(access, *allocation);
  }
  if (access.is_write && allocation->space == Space::constant) {
    report_access(Check::out_of_bounds, access, "to constant memory",
                  [&] { return target_of(access, *allocation) + "; only the host can set it"; });
  }
  if (!access.is_write || access.is_update) check_written(access, *allocation);
  if (access.is_write || !allocation->is_on_device())
    mark_written(*allocation, access.address, access.bytes);
  check_races(access, *allocation);
  bytes_accessed += access.bytes;
  if (counting_traffic) count_traffic_of(access, *allocation);
}

void examine_host_access(const Access& access) {
  Footprint* const footprint = host_function_footprint;
  if (footprint != nullptr)
    (access.is_write ? footprint->writes : footprint->reads).add(access.address, access.bytes);
  const Allocation* allocation = owner_of(access.address);
  if (allocation == nullptr) return;
  if (!allocation->is_on_device()) {
    if (is_inside(access, *allocation) && footprint == nullptr)
      check_host_race(access, *allocation);
    return;
  }
  if (is_unchecked() && allocation->variable == nullptr) std::raise(SIGSEGV);
  report_access(Check::device_pointer, access, "of device memory on the host", [&] {
    return fmt::format("{}; only kernels and {} can reach device memory",
                       target_of(access, *allocation),
                       allocation->variable != nullptr ? "the symbol copies" : "cudaMemcpy");
  });
}

void conclude_unwritten_shared_reads(bool report_them) {
  for (const UnwrittenRead& read : unwritten_shared_reads) {
    if (!report_them) break;
    report(Check::uninitialized, read.where, "read of shared memory that nothing wrote",
           read.detail);
  }
  unwritten_shared_reads.clear();
}

}  // namespace cpu_device::detail
