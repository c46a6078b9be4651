// The channel orders and channel types of images.
#pragma once

#include <array>
#include <ocl_checker/messages.hpp>

#include "built_ins/interface.hpp"

namespace ocl_checker {

// Red, green, blue and alpha. A double holds any sample exactly.
using Channels = std::array<double, 4>;

constexpr std::size_t most_pixel_bytes = 16;

bool is_supported(const ImageShape& shape);

// Which image functions are defined for it.
opencl::Samples samples_in(const ImageShape& shape);

Channels unpack_pixel(const ImageShape& shape, const unsigned char* pixel);
void pack_pixel(const ImageShape& shape, const Channels& channels, unsigned char* pixel);

}  // namespace ocl_checker
