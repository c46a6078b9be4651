// Where the elements of an execution's input, or of its output, lie.
#pragma once

#include <array>

#include "memory/arena.hpp"
#include "request.hpp"
#include "streams/ranges.hpp"

namespace cpu_device::detail {

// A row is a run along the last dimension. Rows are numbered through all signals.
class Buffer {
 public:
  Buffer(const Transform& transform, const FftSide& side);

  const char* name;  // "input" or "output"
  cudaDataType type;
  std::uintptr_t start;
  Allocation* allocation;  // that `start` is in or near; null for host memory

  std::size_t row_length() const { return extents_[3]; }
  std::size_t rows_in_signal() const { return extents_[1] * extents_[2]; }
  std::size_t elements() const { return extents_[0] * rows_in_signal() * row_length(); }

  // From the first element to the end of the last.
  std::size_t span_bytes() const { return span_bytes_; }

  // Calls visit(address, row) for each element in order, and leaves out none.
  template <typename Visit>
  void for_each_element(Visit visit) const {
    for (std::size_t row = 0; row < extents_[0] * rows_in_signal(); ++row) {
      const std::uintptr_t first = start + row / rows_in_signal() * step_bytes_[0] +
                                   row / extents_[2] % extents_[1] * step_bytes_[1] +
                                   row % extents_[2] * step_bytes_[2];
      for (std::size_t x = 0; x < extents_[3]; ++x) visit(first + x * step_bytes_[3], row);
    }
  }

  bool holds(std::uintptr_t address) const {
    return allocation->live && allocation->holds(address, element_bytes_);
  }

  // The elements that the allocation holds.
  Ranges ranges() const;

  // "row 2 of signal 5", or "signal 5".
  std::string describe_row(std::size_t row) const;

 private:
  std::size_t element_bytes_;
  std::size_t span_bytes_;
  // Signals first, then three dimensions, of which a lower rank leaves the first ones at 1.
  std::array<std::size_t, 4> extents_{};
  std::array<std::size_t, 4> step_bytes_{};
};

}  // namespace cpu_device::detail
