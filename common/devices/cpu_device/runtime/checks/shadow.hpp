// For each byte that the running launch has touched, a Mark for a read and a Mark for a write.
//
// Pages of marks are made on first touch, so untouched memory costs nothing. A page has one mark
// for every four bytes until some access is narrower.
#pragma once

#include <memory>
#include <vector>

#include "order.hpp"
#include "core/ranges.hpp"

namespace cpu_device::detail {

constexpr std::size_t shadow_page_bytes = 1024;

struct ShadowPage {
  std::uintptr_t number = 0;
  int shift = 2;  // an offset in the page, shifted by this, is the index of its mark
  bool is_shared = false;
  std::unique_ptr<Mark[]> reads;
  std::unique_ptr<Mark[]> writes;

  std::size_t size() const { return shadow_page_bytes >> shift; }
  std::size_t index_of(std::uintptr_t address) const {
    return address % shadow_page_bytes >> shift;
  }

  // Makes sure that there are marks of this kind, and that they are fine enough for these bytes.
  void prepare(std::uintptr_t address, std::size_t bytes, bool is_write);
};

extern std::array<ShadowPage*, 4096> recent_pages;

inline ShadowPage*& recent_slot(std::uintptr_t number) {
  return recent_pages[(number + (number >> 7) * 37) % recent_pages.size()];
}

// Null if it has not been used lately.
inline ShadowPage* recent_page(std::uintptr_t address) {
  ShadowPage* page = recent_slot(address / shadow_page_bytes);
  return page != nullptr && page->number == address / shadow_page_bytes ? page : nullptr;
}

ShadowPage& shadow_page(std::uintptr_t address, bool is_shared);

// In the order of their addresses. They stay until the next launch.
std::vector<const ShadowPage*> shadow_pages();
const std::vector<ShadowPage*>& shared_shadow_pages();
void clear_shadow();

// Leaves out shared memory, and atomics, which may meet those of another stream.
Footprint shadow_footprint();

}  // namespace cpu_device::detail
