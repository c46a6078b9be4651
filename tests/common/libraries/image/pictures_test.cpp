// Composed and painted pictures.
#include "support.hpp"

#include <img/compose.hpp>
#include <img/samples.hpp>

#include <harness/catch.hpp>

#include <cstdlib>

namespace {

using img::Image8;
using img::Scene;

constexpr Scene scenes[] = {Scene::balloons, Scene::lighthouse, Scene::marbles, Scene::fractal,
                            Scene::stained_glass};

template <typename Condition>
double share_of_pixels(const Image8& image, Condition condition) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) count += condition(x, y) ? 1 : 0;
  }
  return static_cast<double>(count) / image.width / image.height;
}

int difference(const std::uint8_t& pixel, const std::uint8_t& other) {
  int largest = 0;
  for (int c = 0; c < 3; ++c) largest = std::max(largest, std::abs((&pixel)[c] - (&other)[c]));
  return largest;
}

}  // namespace

TEST_CASE("to_rgb repeats grey and lays transparency over white") {
  CHECK(img::to_rgb(image_of(1, 1, 1, {7})) == image_of(1, 1, 3, {7, 7, 7}));
  CHECK(img::to_rgb(image_of(1, 1, 2, {0, 55})) == image_of(1, 1, 3, {200, 200, 200}));
  CHECK(img::to_rgb(image_of(1, 1, 4, {0, 100, 255, 51})) == image_of(1, 1, 3, {204, 224, 255}));
}

TEST_CASE("enlarge turns each pixel into a square") {
  CHECK(img::enlarge(image_of(2, 1, 2, {1, 2, 3, 4}), 2) ==
        image_of(4, 2, 2, {1, 2, 1, 2, 3, 4, 3, 4, 1, 2, 1, 2, 3, 4, 3, 4}));
  CHECK(img::enlarge(image_of(1, 2, 1, {1, 2}), 2) == image_of(2, 4, 1, {1, 1, 1, 1, 2, 2, 2, 2}));
  CHECK(img::enlarge(random_image(5, 3, 3), 1) == random_image(5, 3, 3));
}

TEST_CASE("side_by_side levels the tops and fills the rest with white") {
  const Image8 grey = image_of(1, 2, 1, {7, 8});
  const Image8 colour = image_of(1, 1, 3, {1, 2, 3});
  CHECK(img::side_by_side({grey, colour}, 1) ==
        image_of(3, 2, 3, File{7, 7, 7, 255, 255, 255, 1, 2, 3, 8, 8, 8} + File(6, 255)));
  CHECK(img::side_by_side({colour, colour}, 0) == image_of(2, 1, 3, {1, 2, 3, 1, 2, 3}));
  CHECK(img::side_by_side({colour}) == colour);
  CHECK(img::side_by_side({grey, colour, grey}).width == 3 + 2 * 8);
}

TEST_CASE("unsuitable arguments are refused") {
  const Image8 image(2, 2, 3);
  CHECK_THROWS_AS(img::to_rgb(Image8(1, 1, 5)), std::invalid_argument);
  CHECK_THROWS_AS(img::enlarge(image, 0), std::invalid_argument);
  CHECK_THROWS_AS(img::enlarge(image, INT32_MAX), std::invalid_argument);
  CHECK_THROWS_AS(img::side_by_side({}), std::invalid_argument);
  CHECK_THROWS_AS(img::side_by_side({image, image}, -1), std::invalid_argument);
  CHECK_THROWS_AS(img::side_by_side({image, image}, INT32_MAX), std::invalid_argument);
  CHECK_THROWS_AS(img::sample_picture(Scene::marbles, 0, 5), std::invalid_argument);
  CHECK_THROWS_AS(img::sample_picture(Scene::marbles, 5, -1), std::invalid_argument);
  CHECK_THROWS_AS(img::sample_picture(static_cast<Scene>(99)), std::invalid_argument);
}

TEST_CASE("a scene has the size asked for, and is the same each time and like no other") {
  const int width = GENERATE(1, 37);
  const int height = GENERATE(1, 50);
  for (const Scene scene : scenes) {
    CAPTURE(scene, width, height);
    const Image8 picture = img::sample_picture(scene, width, height);
    CHECK(picture.width == width);
    CHECK(picture.height == height);
    CHECK(picture.channels == 3);
    for (const Scene other : scenes) {
      CHECK((img::sample_picture(other, width, height) == picture) == (other == scene));
    }
  }
}

TEST_CASE("every scene shows swapped channels, flips and blurs") {
  for (const Scene scene : scenes) {
    CAPTURE(scene);
    const Image8 picture = img::sample_picture(scene, 300, 200);
    const auto strong = [&](int c) {
      return share_of_pixels(picture, [&](int x, int y) {
        return picture.at(x, y, c) > 80 + std::max(picture.at(x, y, 1), picture.at(x, y, 2 - c));
      });
    };
    CHECK(strong(0) > 0.02);
    CHECK(strong(2) > 0.02);

    const auto change = [&](int x, int y, int other_x, int other_y) {
      return difference(picture.at(x, y), picture.at(other_x, other_y));
    };
    const auto mirrored = [&](int x, int y) { return change(x, y, 299 - x, y) > 40; };
    const auto upturned = [&](int x, int y) { return change(x, y, x, 199 - y) > 40; };
    const auto detailed = [&](int x, int y) { return change(x, y, x ^ 1, y ^ 1) > 40; };
    const auto smooth = [&](int x, int y) { return change(x, y, x ^ 1, y ^ 1) < 5; };
    CHECK(share_of_pixels(picture, mirrored) > 0.2);
    CHECK(share_of_pixels(picture, upturned) > 0.2);
    CHECK(share_of_pixels(picture, detailed) > 0.02);
    CHECK(share_of_pixels(picture, smooth) > 0.2);
  }
}

TEST_CASE("a small picture of a scene is close to the average of a large one") {
  constexpr int factor = 3;
  for (const Scene scene : scenes) {
    CAPTURE(scene);
    const Image8 small = img::sample_picture(scene, 90, 60);
    const Image8 large = img::sample_picture(scene, 90 * factor, 60 * factor);
    const auto close = [&](int x, int y) {
      int sum = 0;
      for (int i = 0; i < factor * factor; ++i) {
        sum += large.at(x * factor + i % factor, y * factor + i / factor);
      }
      return std::abs(sum / (factor * factor) - small.at(x, y)) < 24;
    };
    CHECK(share_of_pixels(small, close) > 0.95);
  }
}
