#include "transfer.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>

#include "trial.hpp"

namespace ocl_recorder {

bool pages_exist(const void* address, std::size_t bytes) {
  auto* first = static_cast<unsigned char*>(const_cast<void*>(address));
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(first) % sysconf(_SC_PAGESIZE);
  return msync(first - into_page, into_page + bytes, MS_ASYNC) == 0 || errno != ENOMEM;
}

Transfer::Transfer(Direction transfer_direction, const void* first, const Region& shape,
                   bool blocking)
    : direction(transfer_direction),
      host(static_cast<unsigned char*>(const_cast<void*>(first))),
      region(shape) {
  region.start = reinterpret_cast<std::uintptr_t>(first);
  if (direction == Direction::write) data = gather(host, region);
  if (direction == Direction::read) data.resize(region.bytes());
  if (!blocking) expected = gather(host, region);
}

const Bytes& Transfer::arriving() {
  static const auto* const nothing = new Bytes;
  if (direction == Direction::write) return *nothing;
  if (mapped) data = gather(mapped, mapped_region);
  return data;
}

bool Transfer::check_untouched(const sys::Stack& enqueued_at, const std::string& function) const {
  if (expected.empty()) return true;
  std::string what = "the memory was freed";
  if (pages_exist(host, region.span())) {  // freeing a large block gives its pages back
    const Bytes now = gather(host, region);
    if (now == expected) return true;
    what = fmt::format("byte {} of {} was changed or freed",
                       std::mismatch(now.begin(), now.end(), expected.begin()).first - now.begin(),
                       now.size());
  }
  const char* noun = direction == Direction::write  ? "write"
                     : direction == Direction::read ? "read"
                                                    : "map";
  report(enqueued_at, fmt::format("host memory changed during a non-blocking {}", noun),
         fmt::format("{} before the program waited for this {}; until then the memory belongs to "
                     "OpenCL, which may {} it at any moment",
                     what, function, direction == Direction::write ? "read" : "fill"));
  return false;
}

}  // namespace ocl_recorder
