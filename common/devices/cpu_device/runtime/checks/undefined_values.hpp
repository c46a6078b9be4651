// Values that have no meaning, and the findings about their use.
//
// Correct programs make such values and discard them, so only a use is a mistake. The interpreter
// follows each one from its source through registers and memory.
#pragma once

#include <cstdint>
#include <string>

#include "core/call.hpp"

namespace cpu_device::detail {

// Each byte of memory has a flag. It is one of these two, or the even number of the source of the
// undefined value that the byte holds.
using ByteFlag = std::uint8_t;
constexpr ByteFlag never_written = 0;
constexpr ByteFlag is_defined = 1;

struct UndefinedSource {
  enum Kind { absent_lane, unwritten_bytes, unwritten_shared, unset_variable } kind;
  bool may_be_copied;  // it is one part of a struct or vector, and may go wherever the whole does
  std::string what;    // "lane 11", the bytes, or the variable
};

// The number of the source that the running instruction is. `describe` is called only once.
ByteFlag source_at_running_line(const std::function<UndefinedSource()>& describe);
bool may_be_copied(ByteFlag source);
void forget_undefined_sources();

// `use` completes "thread 1 of block 0 ...", as in "stored a value".
void report_undefined_use(ByteFlag source, const char* use);

}  // namespace cpu_device::detail
