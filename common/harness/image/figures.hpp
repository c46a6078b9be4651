// Turns samples into the figures of a page: 8-bit RGB, with a legend that says how to read them.
#pragma once

#include <harness/picture.hpp>

namespace harness::detail {

struct Figure {
  img::Image8 picture;
  std::string legend;
  bool is_blank = false;  // every pixel of every frame has the same colour
};

using Frames = std::vector<img::Image<double>>;

// These throw std::invalid_argument if there is nothing to draw, or if the frames differ in shape.
Figure draw_frames(const Frames& frames, Levels levels);
Figure draw_logarithm(Frames magnitudes);
Figure draw_plot(const std::vector<std::vector<double>>& curves);

}  // namespace harness::detail
