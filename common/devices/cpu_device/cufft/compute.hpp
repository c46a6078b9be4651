// The arithmetic, which is FFTW's.
#pragma once

#include "buffer.hpp"

namespace cpu_device::detail {

// Elements outside their allocation read as zero, and are not written.
void compute(const Transform& transform, const Buffer& input, const Buffer& output);

}  // namespace cpu_device::detail
