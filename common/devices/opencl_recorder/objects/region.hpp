// Rows of bytes with gaps between them, in host or device memory.
#pragma once

#include <cstddef>
#include <vector>

namespace ocl_recorder {

using Bytes = std::vector<unsigned char>;

// Everything is in bytes. Rows never overlap, and ascend.
struct Region {
  std::size_t start = 0;  // an offset into a memory object, or an address on the host
  std::size_t row_bytes = 0;
  std::size_t rows = 1;  // in each slice
  std::size_t slices = 1;
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;

  std::size_t all_rows() const { return rows * slices; }
  std::size_t bytes() const { return row_bytes * all_rows(); }
  std::size_t row_offset(std::size_t row) const {
    return row / rows * slice_pitch + row % rows * row_pitch;
  }
  std::size_t span() const { return row_offset(all_rows() - 1) + row_bytes; }
};

// Between a region whose first byte is at `first`, and its rows packed without gaps.
Bytes gather(const void* first, const Region& region);
void scatter(const Bytes& packed, void* first, const Region& region);

bool overlap(const Region& a, const Region& b);

// Copies the bytes that two regions have in common from one's packed rows to the other's.
void overlay(const Bytes& from, const Region& from_region, Bytes& to, const Region& to_region);

}  // namespace ocl_recorder
