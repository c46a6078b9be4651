// Where the elements of an execution's input, or of its output, lie.
#pragma once

#include "core/ranges.hpp"
#include "request.hpp"
#include "state/arena.hpp"

namespace cpu_device::detail {

// A row is a run along the last dimension. Rows are numbered through all signals.
class Buffer {
 public:
  Buffer(const Transform& transform, const FftSide& side);

  const char* name;  // "input" or "output"
  cudaDataType type;
  std::uintptr_t start;
  Allocation* allocation;  // that `start` is in or near; null for host memory

  std::size_t elements() const { return layout_.batches() * layout_.points(); }

  // From the first element to the end of the last.
  std::size_t span_bytes() const { return layout_.elements() * element_bytes_; }

  // Calls visit(address, row) for each element in order, and leaves out none.
  template <typename Visit>
  void for_each_element(Visit visit) const {
    const auto [length, step] = layout_.axes.back();
    const fft_layout::Index rows = rows_in_signal();
    for (fft_layout::Index row = 0; row < layout_.batches() * rows; ++row) {
      const fft_layout::Index first = layout_.index_of(row / rows, row % rows * length);
      for (fft_layout::Index x = 0; x < length; ++x)
        visit(start + (first + x * step) * element_bytes_, row);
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
  std::size_t rows_in_signal() const { return layout_.points() / layout_.axes.back().count; }

  std::size_t element_bytes_;
  fft_layout::Footprint layout_;
};

}  // namespace cpu_device::detail
