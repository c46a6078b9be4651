#include "state/kernel_output.hpp"

#include <fmt/core.h>

#include "core/findings.hpp"

namespace cpu_device::detail {

namespace {

auto& kernel_output = *new std::string;

}  // namespace

void append_kernel_output(std::string_view text) { kernel_output += text; }

void flush_kernel_output() {
  std::fwrite(kernel_output.data(), 1, kernel_output.size(), stdout);
  kernel_output.clear();
}

void warn_of_unflushed_output() {
  if (kernel_output.empty() || is_unchecked()) return;
  std::fflush(stdout);
  fmt::print(stderr,
             "note: a kernel printed something, and the program ended without waiting for it. As "
             "on a GPU, it appears after cudaDeviceSynchronize()\n");
}

}  // namespace cpu_device::detail
