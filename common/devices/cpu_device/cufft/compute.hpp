// The arithmetic, which is FFTW's.
#pragma once

#include "buffer.hpp"

namespace cpu_device::detail {

// Elements outside their allocation read as zero, and are not written.
// With `checks_input`, it reports a complex-to-real input that no real signal has.
void compute(const Transform& transform, const Buffer& input, const Buffer& output,
             bool checks_input);

}  // namespace cpu_device::detail
