#include <harness/picture.hpp>

#include <algorithm>
#include <cmath>

namespace harness::detail {

img::Image<double> paint_scene(Scene which, int channels, Size size) {
  const img::Image8 rgb = img::sample_picture(which, size.width, size.height);
  img::Image<double> image(size.width, size.height, channels, 1.0);
  const int bands = channels == 4 ? 3 : channels;
  for (int band = 0; band < bands; ++band) {
    // A band lies between two of red, green and blue. Grey takes a third of each.
    double weights[3];
    for (int c = 0; c < 3; ++c) {
      weights[c] = bands == 1 ? 1 / 3.0 : std::max(0.0, 1 - std::abs(2.0 * band / (bands - 1) - c));
    }
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        double sum = 0;
        for (int c = 0; c < 3; ++c) sum += weights[c] * rgb.at(x, y, c);
        image.at(x, y, band) = std::min(sum / 255, 1.0);
      }
    }
  }
  return image;
}

}  // namespace harness::detail
