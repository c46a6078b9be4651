// Data on its way between the program's memory and the device.
//
// The driver sees only `data`, never the program's pointer. So the recorder decides when a read
// arrives, and a read that nobody waits for touches nothing.
#pragma once

#include <string>
#include <sys/stack.hpp>

#include "region.hpp"

namespace ocl_recorder {

// False if reading these bytes would crash because nothing is mapped there.
bool pages_exist(const void* address, std::size_t bytes);

struct Transfer {
  enum class Direction { write, read, map };

  // `shape.start` is ignored: the first byte is at `first`.
  Transfer(Direction transfer_direction, const void* first, const Region& shape, bool blocking);

  // The packed bytes that are to arrive on the host; none for a write, or a map that discards.
  const Bytes& arriving();

  // Reports host memory that was changed or freed while the command was free to use it.
  bool check_untouched(const sys::Stack& enqueued_at, const std::string& function) const;

  Direction direction;
  unsigned char* host;
  Region region;   // by host addresses
  Bytes data;      // packed
  Bytes expected;  // what the host memory held when enqueued; empty for a blocking call

  const void* mapped = nullptr;  // the driver's own mapping, where a map's data comes from
  Region mapped_region;
};

}  // namespace ocl_recorder
