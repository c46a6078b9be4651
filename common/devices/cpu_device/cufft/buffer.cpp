#include "buffer.hpp"

#include <fmt/core.h>

namespace cpu_device::detail {

Buffer::Buffer(const Transform& transform, const FftSide& side)
    : name(&side == &transform.input ? "input" : "output"),
      type(side.type),
      start(reinterpret_cast<std::uintptr_t>(side.pointer)),
      allocation(owner_of(start)),
      element_bytes_(element_bytes(type)),
      layout_(footprint(layout_of(transform), &side == &transform.input
                                                  ? fft_layout::Side::input
                                                  : fft_layout::Side::output)) {}

Ranges Buffer::ranges() const {
  Ranges ranges;
  for_each_element([&](std::uintptr_t address, std::size_t) {
    if (holds(address)) ranges.add(address, element_bytes_);
  });
  ranges.sort();
  return ranges;
}

std::string Buffer::describe_row(std::size_t row) const {
  if (rows_in_signal() == 1) return fmt::format("signal {}", row);
  return fmt::format("row {} of signal {}", row % rows_in_signal(), row / rows_in_signal());
}

}  // namespace cpu_device::detail
