// Lets a function take an image as a D_mem or as a D_data.
#pragma once

#include <dmem/d_mem.hpp>

namespace dmem::detail {

template <typename T>
Planes planes_of(const D_mem<T>& image) {
  return planes_of(image.d_data);
}

// A parameter that takes a D_mem<T> or a D_data<T>.
template <typename T>
struct PlanesOf : Planes {
  PlanesOf(const D_mem<T>& image) : Planes(planes_of(image)) {}
  PlanesOf(const D_data<T>& image) : Planes(planes_of(image)) {}
};

}  // namespace dmem::detail
