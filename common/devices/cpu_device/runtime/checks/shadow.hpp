// The marks of global memory. Pages of them are made on first touch, so untouched memory costs
// nothing.
#pragma once

#include <array>
#include <vector>

#include "core/ranges.hpp"
#include "marks.hpp"

namespace cpu_device::detail {

constexpr std::size_t shadow_page_bytes = 2048;

Marks& shadow_page(std::uintptr_t address);

// In the order of their addresses. They stay until the next launch.
std::vector<const Marks*> shadow_pages();
void clear_shadow();

Footprint shadow_footprint();

}  // namespace cpu_device::detail
