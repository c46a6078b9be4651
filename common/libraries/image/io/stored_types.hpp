// Types that files store and that no SampleType matches. Each is delivered in 32 bits, with its
// value.
#pragma once

#include <img/description.hpp>

namespace img {

// `stored` has `count` samples in the machine's byte order: 16-bit floats if `type` is float32, and
// otherwise 64-bit integers with the signedness of `type`. Throws for an integer that does not fit.
void convert_to_32_bits(const void* stored, std::size_t count, SampleType type, void* out);

}  // namespace img
