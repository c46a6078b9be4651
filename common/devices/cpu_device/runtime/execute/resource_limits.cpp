#include "resource_limits.hpp"

#include <fmt/core.h>

#include <utility>

#include "checks/running.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

// The estimate of a stack may be off by a quarter either way.
constexpr std::size_t stack_error_divisor = 4;

// A multiprocessor has four parts, each with its own registers and its share of a block's warps.
constexpr int parts = 4;
constexpr int register_unit = 8;

int registers_within_reach(int threads) {
  const int warps_of_a_part = (threads + parts * warp_size - 1) / (parts * warp_size);
  return properties().regsPerBlock / parts / warp_size / warps_of_a_part / register_unit *
         register_unit;
}

auto& note_on_stack = *new std::string;

void print_note(const std::string& text) {
  std::fflush(stdout);
  fmt::print(stderr, "note: {}\n", text);
}

}  // namespace

int warps_with_registers(int registers) {
  const int units = (std::max(registers, 1) + register_unit - 1) / register_unit;
  return properties().regsPerMultiprocessor / parts / warp_size / register_unit / units * parts;
}

void require_registers(const Kernel& kernel, int threads) {
  const int available = registers_within_reach(threads);
  if (kernel.most_registers <= available) return;
  const std::string cure = fmt::format(
      "Use blocks of at most 256 threads, or write __launch_bounds__({}) before the kernel's name, "
      "which makes nvcc keep within the limit",
      threads);
  if (kernel.least_registers > available) {
    throw Refusal{cudaErrorLaunchOutOfResources,
                  fmt::format("each thread of {} needs at least {} registers, and in a block of {} "
                              "threads it can have {}. {}",
                              kernel.name, kernel.least_registers, threads, available, cure)};
  }
  if (!is_first_occurrence(Check::unchecked_launch, &kernel.registers)) return;
  print_note(fmt::format(
      "a GPU may refuse to launch {} with {} threads in a block. Each can then have {} registers, "
      "and the kernel needs about {}; `nvcc -Xptxas -v` gives the number. {}",
      kernel.name, threads, available, kernel.registers, cure));
}

std::size_t harmless_stack_bytes() {
  const std::size_t limit = device_limit(cudaLimitStackSize);
  return limit - limit / stack_error_divisor;
}

void check_stack(std::size_t bytes, int depth) {
  const std::size_t limit = device_limit(cudaLimitStackSize);
  const bool is_certain = bytes > limit + limit / stack_error_divisor;
  const auto describe = [&] {
    return fmt::format(
        "{} is {} calls deep in a recursion, which takes about {} bytes of stack on a GPU, and a "
        "thread has {}. If the recursion does end, write a loop, or raise the limit before the "
        "launch with "
        "cudaDeviceSetLimit(cudaLimitStackSize, bytes)",
        describe_thread(), depth, bytes, limit);
  };
  if (is_certain) {
    report(Check::out_of_bounds, kernel_place(), "stack overflow", describe());
    if (!is_unchecked()) note_on_stack.clear();
    stop_kernel(cudaErrorIllegalAddress);
  }
  if (is_first_occurrence(Check::out_of_bounds, &device_limit(cudaLimitStackSize)))
    note_on_stack =
        fmt::format("a GPU may run out of stack at {}, where {}", kernel_place(), describe());
}

void print_note_on_stack() {
  if (!note_on_stack.empty()) print_note(std::exchange(note_on_stack, ""));
}

}  // namespace cpu_device::detail
