// The typed view of an AnyImage, with its grouping of planes.
#pragma once

#include <dmem/map_pixels.hpp>
#include <dmem/pointwise.hpp>

#include "../kernel_pieces/operands.hpp"

namespace dmem::detail {

template <typename T>
D_data<T> stack_as(const AnyImage& image) {
  D_data<T> view = view_as<T>(image);
  view.slices = image.slices;
  view.frames = image.frames;
  return view;
}

}  // namespace dmem::detail
