// Lets a function take an image as a D_mem, a D_image or a D_data.
#pragma once

#include <dmem/d_image.hpp>
#include <dmem/d_mem.hpp>

namespace dmem::detail {

template <typename T>
Planes planes_of(const D_mem<T>& image) {
  return planes_of(image.d_data);
}

template <typename T>
Planes planes_of(const D_image<T>& image) {
  return planes_of(image.d_data);
}

// A parameter that takes any of the three, with samples of type T.
template <typename T>
struct PlanesOf : Planes {
  PlanesOf(const D_mem<T>& image) : Planes(planes_of(image)) {}
  PlanesOf(const D_image<T>& image) : Planes(planes_of(image)) {}
  PlanesOf(const D_data<T>& image) : Planes(planes_of(image)) {}
};

}  // namespace dmem::detail
