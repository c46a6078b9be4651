#include <harness/picture.hpp>

#include "homography.hpp"
#include "operations.hpp"

namespace exercise {
void warp(dmem::D_mem<float>& src, dmem::D_mem<float>& dst, const Homography& src_to_dst,
          float background);
}

using namespace harness;
using namespace operations;
using exercise::Homography;

namespace {

constexpr float background = -0.25f;
constexpr Homography shift{{{1, 0, 4.25f}, {0, 1, -2.75f}, {0, 0, 1}}};
constexpr Homography tilt{{{1.3f, 0.4f, 3}, {-0.1f, 1.5f, 5}, {0.004f, 0.011f, 1}}};
// Rows 0 to 17 of the source are behind the camera.
constexpr Homography horizon{{{20, 30, -1140}, {0, 10.5f, -141}, {0, 1, -18}}};

struct Source {
  double u;
  double v;
  bool is_in_front;
};

// Solves X = x * W and Y = y * W for the point that lands on (x, y), with no inverse matrix.
Source source_of(const Homography& h, double x, double y) {
  double p[3];
  double q[3];
  for (int k = 0; k < 3; ++k) {
    p[k] = h.m[0][k] - x * h.m[2][k];
    q[k] = h.m[1][k] - y * h.m[2][k];
  }
  const double determinant = p[0] * q[1] - p[1] * q[0];
  const double u = (p[1] * q[2] - p[2] * q[1]) / determinant;
  const double v = (p[2] * q[0] - p[0] * q[2]) / determinant;
  return {u, v, h.m[2][0] * u + h.m[2][1] * v + h.m[2][2] > 0};
}

double interpolated(const img::Image<float>& image, double u, double v, int c) {
  const int x = static_cast<int>(std::floor(u));
  const int y = static_cast<int>(std::floor(v));
  const auto along = [&](int row) {
    return (x + 1 - u) * clamped_at(image, x, row, c) + (u - x) * clamped_at(image, x + 1, row, c);
  };
  return (y + 1 - v) * along(y) + (v - y) * along(y + 1);
}

enum class Slip { none, unfiltered, half_pixel, sees_behind, no_outside };

// Rounding decides on which side a point on the very edge falls, so there `actual` may choose.
img::Image<float> warped(const img::Image<float>& image, const Homography& h,
                         const img::Image<float>& actual, Slip slip) {
  return tabulate<float>(size_of(actual), image.channels, [&](int x, int y, int c) -> double {
    const auto [u, v, is_in_front] = source_of(h, x, y);
    const double margin = 0.5 + std::min({u, v, image.width - 1 - u, image.height - 1 - v});
    const bool is_outside = std::abs(margin) < 0.01 ? actual.at(x, y, c) == background : margin < 0;
    if (!is_in_front && slip != Slip::sees_behind) return background;
    if (is_outside && slip != Slip::no_outside) return background;
    if (slip == Slip::unfiltered) return interpolated(image, std::round(u), std::round(v), c);
    const double offset = slip == Slip::half_pixel ? 0.5 : 0;
    return interpolated(image, u + offset, v + offset, c);
  });
}

void warp(Size from, Size to, const Homography& h, int channels = 3) {
  const auto input = test_image<float>(from, channels);
  auto src = to_device(input);
  auto dst = poisoned<float>(to, channels);
  exercise::warp(src, dst, h, background);
  const auto actual = to_host(dst);

  // The texture's weights have 8 bits.
  Expectation<float> expected{warped(input, h, actual, Slip::none), 0.01};
  const auto with = [&](Slip slip) { return [&, slip] { return warped(input, h, actual, slip); }; };
  expected.suspects = {
      {[&] { return warped(input, exercise::inverse(h), actual, Slip::none); },
       "The picture moved the opposite way. A thread starts from dst, so it needs the inverse."},
      {with(Slip::unfiltered),
       "Each sample is its nearest neighbour. Ask use_tex for linear filtering."},
      {with(Slip::half_pixel),
       "Everything is half a pixel off. D_data's tex adds the half itself."},
      {with(Slip::sees_behind), "Points behind the camera show, upside down. Test the sign of W."},
      {with(Slip::no_outside),
       "The edge is smeared where the background belongs, because tex clamps."}};
  require_result(actual, expected);
}

}  // namespace

TEST_CASE("a shift") {
  trial("", [] { warp(typical_size, typical_size, shift); });
}

TEST_CASE("perspective, into images of other sizes") {
  for_each_size([](Size size) { warp({45, 29}, size, tilt); });
  with_drawn_shape([](Size size, int channels) { warp(size, {45, 19}, tilt, channels); });
}

TEST_CASE("points behind the camera") {
  trial("", [] { warp(typical_size, typical_size, horizon); });
}

TEST_CASE("bad arguments are refused") {
  trial("", [] {
    auto src = poisoned<float>({5, 3}, 2);
    auto grey = poisoned<float>({5, 3}, 1);
    require_throws<std::invalid_argument>(
        [&] { exercise::warp(src, src, shift, background); },
        "src and dst are the same image, and that was not refused.");
    require_throws<std::invalid_argument>(
        [&] { exercise::warp(src, grey, shift, background); },
        "src has 2 channels and dst has 1, and that was not refused.");
  });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { warp(typical_size, typical_size, tilt); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    auto src = poisoned<float>(typical_size, 1);
    auto dst = poisoned<float>(size, 1);
    exercise::warp(src, dst, shift, background);
  });
}
#endif

PICTURE_OF_PASS {
  constexpr Homography from_the_left{{{1.35f, 0, 22}, {0.24f, 0.92f, 7}, {0.0021f, 0, 1}}};
  const auto before = scene<float>(Scene::stained_glass, 3);
  auto src = to_device(before);
  auto dst = poisoned<float>(scene_size, 3);
  exercise::warp(src, dst, from_the_left, 0.9f);
  show("before", before);
  show("seen from the left", to_host(dst));
}
