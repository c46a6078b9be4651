#include "buffer.hpp"

#include <fmt/core.h>

namespace cpu_device::detail {

Buffer::Buffer(const Transform& transform, const FftSide& side)
    : name(&side == &transform.input ? "input" : "output"),
      type(side.type),
      start(reinterpret_cast<std::uintptr_t>(side.pointer)),
      allocation(owner_of(start)),
      element_bytes_(element_bytes(type)) {
  const std::vector<long long> extents = extents_of(transform, side);
  const bool is_basic = side.embed.empty();
  std::vector<long long> stored = is_basic ? extents : side.embed;
  if (is_basic && !is_complex(type) && transform.input.pointer == transform.output.pointer) {
    stored.back() = 2 * (stored.back() / 2 + 1);
  }
  std::size_t step = element_bytes_ * (is_basic ? 1 : side.stride);
  for (std::size_t axis = extents.size(), slot = 3; axis-- > 0; --slot) {
    extents_[slot] = extents[axis];
    step_bytes_[slot] = step;
    step *= stored[axis];
  }
  extents_[0] = transform.batch;
  step_bytes_[0] = is_basic ? step : element_bytes_ * side.distance;
}

std::size_t Buffer::span_bytes() const {
  std::size_t bytes = element_bytes_;
  for (std::size_t slot = 0; slot < 4; ++slot) bytes += (extents_[slot] - 1) * step_bytes_[slot];
  return bytes;
}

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
