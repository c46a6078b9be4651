// What the operations take: an image of 8 bits, 16 bits or floats.
#pragma once

#include <dmem/detail/planes_of.hpp>

namespace dmem {

// A parameter that takes a D_mem, a D_image or a D_data of std::uint8_t, std::uint16_t or float.
// The three differ in size, so sample_bytes tells which it was.
struct AnyImage : detail::Planes {
  template <template <typename> class Image, typename T>
  AnyImage(const Image<T>& image)
      : Planes(detail::planes_of(image.view())),
        slices(image.view().slices),
        frames(image.view().frames) {
    static_assert(std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::uint16_t> ||
                      std::is_same_v<T, float>,
                  "this operation takes images of std::uint8_t, std::uint16_t or float");
  }

  int slices;
  int frames;
};

}  // namespace dmem
