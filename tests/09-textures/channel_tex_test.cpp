#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

#include "sampling.hpp"

namespace exercise {
void sample_channels(cudaTextureObject_t texture, int w, int h, int ch, const float3* points,
                     float* values, int count);
}

using namespace harness;

namespace {

using Place = std::function<float3(Size, int channels)>;

void sample(Size size, int channels, cudaTextureFilterMode filter, const Place& place,
            const char* advice) {
  const auto image = test_image<float>(size, channels);
  const TexturedPlanes planes(image, clamped(filter));
  std::vector<float3> points(random_int(390, 450));
  for (float3& point : points) point = place(size, channels);
  const auto values = read_at(points, [&](const float3* at, float* out, int count) {
    exercise::sample_channels(planes.view().texture, size.width, size.height, channels, at, out,
                              count);
  });
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [x, y, c] = points[i];
    const double expected = sample_at(image, x, y, static_cast<int>(c), filter);
    require(std::abs(values[i] - expected) < 0.002,
            fmt::format("With the {}, tex({}, {}, {}) is {:.4g}, and should be {:.4g}.\n{}",
                        name_of(filter), x, y, c, values[i], expected, advice));
  }
}

void sample_both_ways(Size size, int channels, const Place& place, const char* advice) {
  trial(fmt::format("w = {}, h = {}, ch = {}", size.width, size.height, channels), [&] {
    sample(size, channels, cudaFilterModePoint, place, advice);
    sample(size, channels, cudaFilterModeLinear, place, advice);
  });
}

float whole_below(int limit) { return static_cast<float>(random_int(0, limit - 1)); }

float3 centre(Size size, int channels) {
  return {whole_below(size.width), whole_below(size.height), whole_below(channels)};
}

float3 inside(Size size, int channels) {
  return {between_pixels(0, size.width - 2), between_pixels(0, size.height - 2),
          whole_below(channels)};
}

// Within three rows of the top or the bottom, outside.
float3 outside(Size size, int channels) {
  const float beyond = between_pixels(0, 2);
  return {between_pixels(-4, size.width + 3),
          random_int(0, 1) == 0 ? -beyond : size.height - 1 + beyond, whole_below(channels)};
}

}  // namespace

TEST_CASE("pixel centres") {
  sample_both_ways(typical_size, 1, centre, "To tex2D, a pixel's centre is at x + 0.5, y + 0.5.");
  const char* advice = "Channel c starts c * h rows down the stack.";
  sample_both_ways(typical_size, 24, centre, advice);
  sample_both_ways(drawn_size(), drawn_int("channels", 6, 11), centre, advice);
}

TEST_CASE("between pixels") {
  sample_both_ways(typical_size, 3, inside, "Do x and y keep their fractions, and gain a half?");
}

TEST_CASE("beyond a channel's edges") {
  for (const Size size : test_sizes()) {
    sample_both_ways(
        size, 5, outside,
        "Is another channel bleeding in? Keep y from 0 to h - 1 before you add to it.");
  }
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const TexturedPlanes planes(test_image<float>(typical_size, 1), clamped(cudaFilterModePoint));
    const std::vector<float3> points(static_cast<std::size_t>(size.width) * size.height);
    read_at(points, [&](const float3* at, float* out, int count) {
      exercise::sample_channels(planes.view().texture, typical_size.width, typical_size.height, 1,
                                at, out, count);
    });
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::balloons, 3);
  const TexturedPlanes planes(before, clamped(cudaFilterModeLinear));
  std::vector<float3> points;
  for (int y = 0; y < before.height; ++y) {
    for (int x = 0; x < before.width; ++x) {
      for (const float c : {0.0f, 1.0f, 2.0f}) {
        points.push_back({1.3f * x - 40, 1.3f * y - 27 + 8 * std::sin(x / 14.0f), c});
      }
    }
  }
  img::Image<float> after = before;
  after.samples = read_at(points, [&](const float3* at, float* out, int count) {
    exercise::sample_channels(planes.view().texture, before.width, before.height, 3, at, out,
                              count);
  });
  show("before", before);
  show("read along waves, and beyond every edge", after);
}
