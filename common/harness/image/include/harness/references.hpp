// Expected results that the exercises of several chapters share.
#pragma once

#include <img/image.hpp>
#include <utility>

namespace harness {

// Of three channels or four.
inline img::Image8 red_and_blue_swapped(img::Image8 image) {
  for (std::size_t i = 0; i < image.samples.size(); i += image.channels) {
    std::swap(image.samples[i], image.samples[i + 2]);
  }
  return image;
}

}  // namespace harness
