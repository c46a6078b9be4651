#include "region.hpp"

#include <algorithm>
#include <cstring>

namespace ocl_recorder {
namespace {

// Calls visit(packed offset in a, packed offset in b, bytes) for each run that both hold.
template <class Visit>
void for_each_common_run(const Region& a, const Region& b, Visit visit) {
  if (a.start >= b.start + b.span() || b.start >= a.start + a.span()) return;
  for (std::size_t i = 0, j = 0; i < a.all_rows() && j < b.all_rows();) {
    const std::size_t a_begin = a.start + a.row_offset(i);
    const std::size_t b_begin = b.start + b.row_offset(j);
    const std::size_t begin = std::max(a_begin, b_begin);
    const std::size_t end = std::min(a_begin + a.row_bytes, b_begin + b.row_bytes);
    if (begin < end) {
      visit(i * a.row_bytes + begin - a_begin, j * b.row_bytes + begin - b_begin, end - begin);
    }
    ++(end == a_begin + a.row_bytes ? i : j);
  }
}

}  // namespace

Bytes gather(const void* first, const Region& region) {
  Bytes packed(region.bytes());
  for (std::size_t row = 0; row < region.all_rows(); ++row) {
    std::memcpy(packed.data() + row * region.row_bytes,
                static_cast<const unsigned char*>(first) + region.row_offset(row),
                region.row_bytes);
  }
  return packed;
}

void scatter(const Bytes& packed, void* first, const Region& region) {
  for (std::size_t row = 0; row < region.all_rows(); ++row) {
    std::memcpy(static_cast<unsigned char*>(first) + region.row_offset(row),
                packed.data() + row * region.row_bytes, region.row_bytes);
  }
}

bool overlap(const Region& a, const Region& b) {
  bool found = false;
  for_each_common_run(a, b, [&](std::size_t, std::size_t, std::size_t) { found = true; });
  return found;
}

void overlay(const Bytes& from, const Region& from_region, Bytes& to, const Region& to_region) {
  for_each_common_run(from_region, to_region,
                      [&](std::size_t from_offset, std::size_t to_offset, std::size_t bytes) {
                        std::memcpy(to.data() + to_offset, from.data() + from_offset, bytes);
                      });
}

}  // namespace ocl_recorder
