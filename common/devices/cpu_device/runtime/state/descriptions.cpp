// Memory, put into words.
#include <fmt/core.h>

#include "state/arena.hpp"

namespace cpu_device::detail {

std::string line_suffix(const std::string& place) {
  if (place.empty()) return "";
  const bool is_in_header = place.find(".cu:") == std::string::npos;
  return is_in_header ? " (" + place.substr(place.rfind('/') + 1) + ")"
                      : " (line " + place.substr(place.rfind(':') + 1) + ")";
}

std::string consumed_suffix(const Allocation& allocation) {
  return fmt::format(
      ". A complex-to-real transform{} may overwrite its input, even out of place; give it a copy",
      line_suffix(allocation.consumed_at));
}

std::string describe(const Allocation& allocation) {
  if (allocation.variable != nullptr) {
    if (*allocation.variable == 0) {
      return fmt::format("the {} bytes of dynamic shared memory that the launch asked for",
                         allocation.bytes);
    }
    constexpr const char* keywords[] = {"device", "constant", "shared", "", "managed"};
    return fmt::format("the __{}__ variable {} ({} bytes)",
                       keywords[static_cast<int>(allocation.space)], allocation.variable,
                       allocation.bytes);
  }
  if (is_fft_function(allocation.origin.call.function)) {
    return "the work area of the plan" + line_suffix(allocation.origin.call.stack);
  }
  const std::string size =
      allocation.pitch_bytes == 0
          ? fmt::format("{} bytes", allocation.bytes)
          : fmt::format("{} row{}, pitch {}", allocation.bytes / allocation.pitch_bytes,
                        allocation.bytes == allocation.pitch_bytes ? "" : "s",
                        allocation.pitch_bytes);
  return fmt::format("a {} allocation of {}{}", allocation.origin.call.function, size,
                     line_suffix(allocation.origin.call.stack));
}

std::string describe_bytes(std::uintptr_t address, std::size_t bytes,
                           const Allocation& allocation) {
  const auto offset = static_cast<std::ptrdiff_t>(address - allocation.base);
  const auto pitch = static_cast<std::ptrdiff_t>(offset >= 0 ? allocation.pitch_bytes : 0);
  const std::ptrdiff_t first = pitch != 0 ? offset % pitch : offset;
  const std::ptrdiff_t last = first + static_cast<std::ptrdiff_t>(bytes) - 1;
  std::string text =
      bytes == 1 ? fmt::format("byte {}", first) : fmt::format("bytes {} to {}", first, last);
  return pitch != 0 ? fmt::format("{} of row {}", text, offset / pitch) : text;
}

std::string describe_target(std::uintptr_t address, std::size_t bytes,
                            const Allocation& allocation) {
  return describe_bytes(address, bytes, allocation) + " of " + describe(allocation);
}

}  // namespace cpu_device::detail
