#include <complex>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

#include "sampling.hpp"

namespace exercise {
void resize(dmem::D_data<float> src, dmem::D_data<float> dst);
void rotate(dmem::D_data<float> src, dmem::D_data<float> dst, float angle_radians);
}  // namespace exercise

using namespace harness;

namespace {

constexpr float quarter_turn = 1.57079633f;

// Each of the filter's weights is rounded to 8 bits.
CompareOptions filtered() {
  CompareOptions options;
  options.tolerance = 0.01;
  return options;
}

struct Images {
  Images(Size from, Size to, int channels)
      : input(test_image<float>(from, channels)),
        src(input, clamped(cudaFilterModeLinear)),
        dst(poisoned_image<float>(to, channels)) {}

  img::Image<float> input;
  TexturedPlanes src;
  DevicePlanes<float> dst;
};

void resize(Size from, Size to, int channels, const char* advice) {
  const Images images(from, to, channels);
  exercise::resize(images.src.view(), images.dst.view());
  const auto expected = image_of(to, channels, [&](int x, int y, int c) {
    const double across = (x + 0.5) / to.width;
    const double down = (y + 0.5) / to.height;
    return sample_at(images.input, across * from.width - 0.5, down * from.height - 0.5, c,
                     cudaFilterModeLinear);
  });
  with_advice(advice, [&] { require_image(images.dst.download(), expected, {}, filtered()); });
}

void rotate(Size from, Size to, int channels, float angle_radians, const char* advice) {
  const Images images(from, to, channels);
  exercise::rotate(images.src.view(), images.dst.view(), angle_radians);
  const auto actual = images.dst.download();
  const auto expected = image_of(to, channels, [&](int x, int y, int c) {
    const auto offset = std::complex(x + 0.5 - to.width / 2.0, y + 0.5 - to.height / 2.0) /
                        std::polar<double>(1, angle_radians);
    const double beyond = std::max(std::abs(offset.real()) - from.width / 2.0,
                                   std::abs(offset.imag()) - from.height / 2.0);
    // On the very edge, rounding may put a pixel on either side.
    if (beyond > 0.001 || (beyond > -0.001 && actual.at(x, y, c) == 0)) return 0.0;
    return sample_at(images.input, offset.real() + from.width / 2.0 - 0.5,
                     offset.imag() + from.height / 2.0 - 0.5, c, cudaFilterModeLinear);
  });
  with_advice(advice, [&] { require_image(actual, expected, {}, filtered()); });
}

}  // namespace

TEST_CASE("resize") {
  trial("to the same size", [] {
    resize(typical_size, typical_size, 3, "This should be a copy. tex adds the half pixel itself.");
  });
  const char* advice =
      "Add a half, scale each axis by its own ratio in floats, and take the half off again.";
  for (const Size other : test_sizes()) {
    trial(fmt::format("between 45x29 and {}x{}", other.width, other.height), [&] {
      resize({45, 29}, other, 3, advice);
      resize(other, {45, 29}, 5, advice);
    });
  }
  with_drawn_shape([&](Size size, int channels) { resize({45, 29}, size, channels, advice); });
}

TEST_CASE("rotate") {
  trial("by no angle", [] {
    rotate({60, 36}, {60, 36}, 3, 0, "This should be a copy. tex adds the half pixel itself.");
  });
  trial("by a half turn", [] {
    rotate({60, 36}, {60, 36}, 3, 2 * quarter_turn, "The middle of 60 pixels is at 29.5.");
  });
  trial("by a quarter turn", [] {
    rotate({37, 37}, {37, 37}, 3, quarter_turn, "Clockwise, the top row becomes the right column.");
  });
  trial("into a larger image", [] {
    rotate(typical_size, {80, 75}, 5, 0.5f,
           "Each image has its own middle, and what comes from outside src is 0.");
  });
  for_each_size([](Size size) {
    const float angle_radians = random_int(-600, 600) / 100.0f;
    rotate(size, typical_size, 2, angle_radians, "Does the grid cover dst?");
  });
  with_drawn_shape([](Size size, int channels) {
    rotate({45, 29}, size, channels, 0.5f, "Does the grid cover dst, with all its channels?");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const Images images(typical_size, size, 1);
    exercise::resize(images.src.view(), images.dst.view());
  });
  require_sound_launches([](Size size) {
    const Images images(typical_size, size, 1);
    exercise::rotate(images.src.view(), images.dst.view(), 1);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::lighthouse, 3);
  const TexturedPlanes src(before, clamped(cudaFilterModeLinear));
  const DevicePlanes resized(poisoned_image<float>({121, 181}, 3));
  const DevicePlanes rotated(poisoned_image<float>(scene_size, 3));
  exercise::resize(src.view(), resized.view());
  exercise::rotate(src.view(), rotated.view(), 0.4f);
  show("before", before);
  show("resized to 121x181", resized.download());
  show("rotated by 0.4 radians", rotated.download());
}
