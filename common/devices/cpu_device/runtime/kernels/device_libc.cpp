#include "device_libc.hpp"

#include <fmt/core.h>

#include <cassert>
#include <cstdarg>

#include "checks/findings.hpp"
#include "threads.hpp"

namespace cpu_device::detail {
namespace {

auto& kernel_output = *new std::string;

}  // namespace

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

long long cycles() {
  static long long count = 0;
  return count += 1000;
}

void trap() { stop_kernel(cudaErrorLaunchFailure); }

}  // namespace cpu_device::detail

using namespace cpu_device::detail;

// The compiler points the user's calls here.
extern "C" {

int cpu_device_printf(const char* format, ...) {
  if (running_kernel != nullptr) let_others_run();  // so that a warp's lines come out together
  va_list arguments;
  va_start(arguments, format);
  char* text = nullptr;
  const int length =
      running_kernel == nullptr ? vprintf(format, arguments) : vasprintf(&text, format, arguments);
  va_end(arguments);
  if (text != nullptr) kernel_output.append(text, length);
  std::free(text);
  return length;
}

void cpu_device___assert_fail(const char* condition, const char* file, unsigned line,
                              const char* function) {
  if (running_kernel == nullptr) __assert_fail(condition, file, line, function);
  fmt::print(stderr, "{}:{}: {}: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n",
             file, line, running_kernel->name, block_index.x, block_index.y, block_index.z,
             thread_index.x, thread_index.y, thread_index.z, condition);
  stop_kernel(cudaErrorAssert);
}

void* cpu_device_malloc(std::size_t bytes) {
  refuse_in_kernel("malloc");
  return std::malloc(bytes);
}

void* cpu_device__Znwm(std::size_t bytes) {
  refuse_in_kernel("new");
  return ::operator new(bytes);
}

void* cpu_device__Znam(std::size_t bytes) {
  refuse_in_kernel("new");
  return ::operator new[](bytes);
}

}  // extern "C"
