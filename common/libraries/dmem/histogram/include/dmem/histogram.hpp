// Counting the values of an 8-bit image, which is a D_mem or a D_data.
#pragma once

#include <dmem/detail/planes_of.hpp>

namespace dmem {

// `counts` is device memory for 256 numbers a channel, and need not be cleared. Does not wait.
void histogram(const detail::PlanesOf<std::uint8_t>& image, unsigned* counts,
               StreamRef stream = nullptr);

}  // namespace dmem
