// Turns a scene into pixels: one sample each, and more only where neighbours differ.
#include <img/samples.hpp>

#include "scenes/paint.hpp"

#include <stdexcept>
#include <string>
#include <utility>

namespace img {
namespace {

using namespace paint;
using Painter = Colour (*)(Point);

// Neighbours further apart in colour than this have an edge between them.
constexpr float edge_contrast = 0.09f;

// In pixels from the centre. With it, they take each of seven columns and seven rows once, which
// smooths nearly level and nearly upright edges best.
constexpr float extra_samples[][2] = {{-3 / 7.0f, -1 / 7.0f}, {-2 / 7.0f, 2 / 7.0f},
                                      {-1 / 7.0f, -3 / 7.0f}, {1 / 7.0f, 3 / 7.0f},
                                      {2 / 7.0f, -2 / 7.0f},  {3 / 7.0f, 1 / 7.0f}};
constexpr int samples_at_edge = std::size(extra_samples) + 1;

Painter painter_of(Scene scene) {
  switch (scene) {
    case Scene::balloons:
      return balloons;
    case Scene::lighthouse:
      return lighthouse;
    case Scene::marbles:
      return marbles;
    case Scene::fractal:
      return fractal;
    case Scene::stained_glass:
      return stained_glass;
  }
  throw std::invalid_argument("there is no scene " + std::to_string(static_cast<int>(scene)));
}

bool differ(Colour a, Colour b) { return dot(a - b, a - b) > square(edge_contrast); }

std::uint8_t to_byte(float level) { return std::lrint(level * 255); }

}  // namespace

Image8 sample_picture(Scene scene, int width, int height) {
  if (width < 1 || height < 1) {
    throw std::invalid_argument("cannot paint a picture of " + std::to_string(width) + " x " +
                                std::to_string(height) + " pixels");
  }
  const Painter painter = painter_of(scene);
  const float pixel = smaller(canvas_width / width, canvas_height / height);
  const auto sample = [&](float x, float y, float footprint) {
    const Colour colour = painter(
        {(x + 0.5f - width / 2.0f) * pixel, (height / 2.0f - y - 0.5f) * pixel, footprint * pixel});
    return Colour{saturate(colour.x), saturate(colour.y), saturate(colour.z)};
  };
  const auto sample_row = [&](int y) {
    std::vector<Colour> row(width);
    for (int x = 0; x < width; ++x) row[x] = sample(x, y, 1);
    return row;
  };

  Image8 picture(width, height, 3);
  std::vector<Colour> row = sample_row(0);
  std::vector<Colour> above = row;
  for (int y = 0; y < height; ++y) {
    std::vector<Colour> below = y + 1 < height ? sample_row(y + 1) : row;
    for (int x = 0; x < width; ++x) {
      Colour colour = row[x];
      if (differ(colour, above[x]) || differ(colour, below[x]) ||
          (x > 0 && differ(colour, row[x - 1])) || (x + 1 < width && differ(colour, row[x + 1]))) {
        for (const auto& [dx, dy] : extra_samples) colour = colour + sample(x + dx, y + dy, 0.4f);
        colour = colour * (1.0f / samples_at_edge);
      }
      picture.at(x, y, 0) = to_byte(colour.x);
      picture.at(x, y, 1) = to_byte(colour.y);
      picture.at(x, y, 2) = to_byte(colour.z);
    }
    above = std::exchange(row, std::move(below));
  }
  return picture;
}

}  // namespace img
