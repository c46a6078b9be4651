#include "figures.hpp"

#include <cmath>
#include <harness/catch.hpp>
#include <stdexcept>

namespace {

using harness::detail::draw_frames;
using harness::detail::Figure;

img::Image<double> row_of(const std::vector<double>& samples, int channels = 1) {
  img::Image<double> row(static_cast<int>(samples.size()) / channels, 1, channels);
  row.samples = samples;
  return row;
}

std::vector<int> reds_of(const Figure& figure) {
  std::vector<int> reds(figure.picture.width);
  for (int x = 0; x < figure.picture.width; ++x) reds[x] = figure.picture.at(x, 0);
  return reds;
}

}  // namespace

TEST_CASE("a scene has the painted colours in any type, and any number of channels") {
  using harness::scene;
  constexpr harness::Size size{30, 20};
  const img::Image8 rgb = img::sample_picture(img::Scene::balloons, size.width, size.height);
  CHECK((scene(img::Scene::balloons, 3, size) == rgb));
  const auto deep = scene<std::uint16_t>(img::Scene::balloons, 4, size);
  CHECK(deep.at(9, 5, 1) == 257 * rgb.at(9, 5, 1));
  CHECK(deep.at(9, 5, 3) == 65535);
  const auto bands = scene<float>(img::Scene::balloons, 9, size);
  for (const int c : {0, 1, 2}) CHECK(std::lround(255 * bands.at(9, 5, 4 * c)) == rgb.at(9, 5, c));
}

TEST_CASE("samples are drawn between their levels, or on a logarithmic scale") {
  CHECK(reds_of(draw_frames({row_of({-1, 13107, 70000, NAN})}, {0, 65535})) ==
        std::vector{0, 51, 255, 0});
  const Figure stretched = draw_frames({row_of({-2, -1, 3, HUGE_VAL})}, harness::stretched);
  CHECK(reds_of(stretched) == std::vector{0, 51, 255, 255});
  CHECK(stretched.legend == "Black is -2, and white is 3.");
  CHECK(reds_of(harness::detail::draw_logarithm({row_of({0, 7, 70, 7000})})) ==
        std::vector{0, 0, 85, 255});
  CHECK(reds_of(harness::detail::draw_logarithm({row_of({NAN, 1e-9, 70, 7000})})) ==
        std::vector{0, 0, 153, 255});
}

TEST_CASE("channels are drawn as colour, or side by side") {
  CHECK(draw_frames({row_of({1, 2, 3, 4}, 4)}, {0, 255}).picture.samples ==
        std::vector<std::uint8_t>{1, 2, 3});
  CHECK(reds_of(draw_frames({row_of({1, 2}, 2)}, {0, 255})) == std::vector{1, 255, 255, 255, 2});
  CHECK(draw_frames({img::Image<double>(2, 2, 11)}, {0, 255}).legend ==
        "Channels 0, 2, 4, 6, 8 and 10 of 11. ");
}

TEST_CASE("a plot keeps a peak that is narrower than a column") {
  std::vector<double> curve(5000);
  curve[2501] = 1;
  const img::Image8 plot = harness::detail::draw_plot({curve}).picture;
  CHECK(plot.at(plot.width / 2, plot.height / 4) < 255);
  CHECK(plot.at(plot.width / 4, plot.height / 4) == 255);
}

TEST_CASE("a figure of nothing is refused, and one of one colour is recognised") {
  CHECK_THROWS_AS(draw_frames({}, {0, 1}), std::invalid_argument);
  CHECK_THROWS_AS(draw_frames({row_of({1}), row_of({1, 2})}, {0, 1}), std::invalid_argument);
  CHECK_THROWS_AS(harness::detail::draw_plot({{}}), std::invalid_argument);
  CHECK(draw_frames({row_of({5, 5})}, harness::stretched).is_blank);
  CHECK(draw_frames({row_of({5, 5}), row_of({5, 5})}, {0, 9}).is_blank);
  CHECK_FALSE(draw_frames({row_of({5, 6})}, {0, 9}).is_blank);
}
