// Guard zones around buffers, and what a kernel did to them.
//
// The program's buffer is a sub-buffer in the middle of a larger one, which only we can reach.
#include "checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "objects/query.hpp"
#include "trial.hpp"

namespace ocl_recorder {
namespace {

// A launch rounded up to whole work-groups overshoots by rows, and a buffer may be a single row.
constexpr std::size_t overshoot_rows = 64;
constexpr std::size_t least_guard_bytes = std::size_t{64} << 10;
constexpr std::size_t most_guard_bytes = std::size_t{2} << 20;
constexpr std::size_t guard_granule = std::size_t{16} << 10;  // aligned enough for any sub-buffer

// One repeated byte would hide the commonest overruns: a copy from one buffer's guard to another's,
// and a swap of neighbours. So neighbours differ, and so do buffers. The values are neither black
// nor white, and make large floats, so that a read of them shows in the picture.
void fill_guard(unsigned char* guard, std::size_t size, std::size_t variant) {
  constexpr std::size_t period = 61;  // a prime, so that every step visits every value
  const std::size_t step = 1 + variant % (period - 1);
  for (std::size_t i = 0; i < std::min(size, period); ++i) {
    guard[i] = 0x42 + (variant + i * step) % period;
  }
  for (std::size_t filled = period; filled < size; filled *= 2) {
    std::memcpy(guard + filled, guard, std::min(filled, size - filled));
  }
}

cl_ulong largest_buffer(cl_context context) {
  cl_ulong largest = std::numeric_limits<cl_ulong>::max();
  for (cl_device_id device :
       get_info_list<cl_device_id>(DRIVER(clGetContextInfo), context, CL_CONTEXT_DEVICES)) {
    largest = std::min(
        largest, get_info<cl_ulong>(DRIVER(clGetDeviceInfo), device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  }
  return largest;
}

struct ChangedBytes {
  std::size_t bytes = 0;
  std::size_t first = 0;  // counted from the zone's start
  std::size_t last = 0;
};

ChangedBytes changed_bytes(const unsigned char* before, const unsigned char* after,
                           std::size_t size) {
  ChangedBytes changed;
  if (std::memcmp(before, after, size) == 0) return changed;
  for (std::size_t i = 0; i < size; ++i) {
    if (before[i] == after[i]) continue;
    if (changed.bytes++ == 0) changed.first = i;
    changed.last = i;
  }
  return changed;
}

}  // namespace

Storage make_storage(cl_context context, std::size_t size, const void* content) {
  static std::size_t variant = 0;
  const cl_ulong largest = largest_buffer(context);
  if (size == 0 || size > largest) {
    throw Refusal{CL_INVALID_BUFFER_SIZE,
                  fmt::format("the size is {} bytes, and must be from 1 to {}", size, largest)};
  }
  Storage storage;
  storage.size = size;
  if (largest - size >= 2 * most_guard_bytes) {
    storage.guard_after = std::clamp(size * overshoot_rows, least_guard_bytes, most_guard_bytes);
    storage.guard_before = storage.guard_after / 4 / guard_granule * guard_granule;
  }

  Bytes all(storage.guard_before + size + storage.guard_after);
  unsigned char* middle = all.data() + storage.guard_before;
  fill_guard(all.data(), storage.guard_before, ++variant);
  fill_guard(middle + size, storage.guard_after, variant);
  if (content) {
    std::memcpy(middle, content, size);
  } else {
    std::memset(middle, poison, size);
  }
  storage.handle = make(DRIVER(clCreateBuffer), context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                        all.size(), all.data());
  return storage;
}

Bytes snapshot(cl_command_queue queue, const Storage& storage) {
  Bytes all(storage.guard_before + storage.size + storage.guard_after);
  const Unlocked unlocked;
  const cl_int status = DRIVER(clEnqueueReadBuffer)(queue, storage.handle, CL_TRUE, 0, all.size(),
                                                    all.data(), 0, nullptr, nullptr);
  if (status != CL_SUCCESS) all.clear();
  return all;
}

void report_guard_writes(const sys::Stack& launch, const std::string& user,
                         const std::string& argument, const Storage& storage, const Bytes& before,
                         const Bytes& after) {
  const std::size_t end = storage.guard_before + storage.size;
  const ChangedBytes past =
      changed_bytes(before.data() + end, after.data() + end, storage.guard_after);
  if (past.bytes > 0) {
    report(launch, "write past the end of a buffer",
           fmt::format("{} wrote between bytes {} and {} of {}, which holds {} bytes; do the "
                       "work-items outside the picture return early?",
                       user, storage.size + past.first, storage.size + past.last, argument,
                       storage.size));
  }
  const ChangedBytes ahead = changed_bytes(before.data(), after.data(), storage.guard_before);
  if (ahead.bytes > 0) {
    report(launch, "write before the start of a buffer",
           fmt::format("{} wrote between bytes -{} and -{} of {}; can its index be negative?", user,
                       storage.guard_before - ahead.first, storage.guard_before - ahead.last,
                       argument));
  }
}

}  // namespace ocl_recorder
