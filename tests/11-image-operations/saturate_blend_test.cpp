#include <algorithm>
#include <harness/picture.hpp>
#include "operations.hpp"

namespace exercise {
template <typename T>
void convert(const dmem::D_mem<float>& src, dmem::D_mem<T>& dst);
void blend(const dmem::D_mem<std::uint8_t>& a, float weight_a, const dmem::D_mem<std::uint8_t>& b,
           float weight_b, dmem::D_mem<std::uint8_t>& dst);
}  // namespace exercise

using namespace harness;
using namespace operations;

namespace {

template <typename T>
void require_casts(const std::vector<std::pair<float, int>>& casts, const std::string& advice) {
  trial(sizeof(T) == 1 ? "to std::uint8_t" : "to std::int16_t", [&] {
    const Size size{static_cast<int>(casts.size()), 1};
    const auto src =
        to_device(tabulate<float>(size, 1, [&](int x, int, int) { return casts[x].first; }));
    auto dst = poisoned<T>(size, 1);
    exercise::convert(src, dst);
    const auto result = to_host(dst);
    for (int x = 0; x < size.width; ++x) {
      require_equal(+result.at(x, 0), casts[x].second,
                    fmt::format("saturate_cast({})", casts[x].first), advice);
    }
  });
}

double to_byte(double value) { return std::clamp(std::nearbyint(value), 0.0, 255.0); }

// Weights in quarters leave nothing to round before the end, whether or not the device fuses.
void blend(Size size, float weight_a, float weight_b, double tolerance = 0) {
  const auto first = test_image(size, 3);
  const auto second =
      tabulate<std::uint8_t>(size, 3, [](int, int, int) { return random_int(0, 255); });
  const auto blended = [&](double (*combine)(double, double)) {
    return tabulate<std::uint8_t>(size, 3, [&](int x, int y, int c) {
      return to_byte(
          combine(double{weight_a} * first.at(x, y, c), double{weight_b} * second.at(x, y, c)));
    });
  };
  Expectation<std::uint8_t> expected{blended([](double p, double q) { return p + q; }), tolerance};
  expected.suspects = {
      {[&] { return blended([](double p, double q) { return to_byte(p) + to_byte(q); }); },
       "Each product was rounded and saturated by itself. Add them as floats, and cast once."}};

  const auto a = to_device(first);
  const auto b = to_device(second);
  auto dst = poisoned<std::uint8_t>(size, 3);
  exercise::blend(a, weight_a, b, weight_b, dst);
  require_result(to_host(dst), expected);
}

}  // namespace

TEST_CASE("rounding") {
  const std::string advice = "Round to the nearest integer; a cast only drops the fraction.";
  require_casts<std::uint8_t>({{0, 0}, {0.4f, 0}, {0.6f, 1}, {199.9f, 200}, {255, 255}}, advice);
  require_casts<std::int16_t>({{-0.4f, 0}, {-0.6f, -1}, {-99.9f, -100}, {3000.7f, 3001}},
                              "Rounding and the range must suit std::int16_t too.");
  require_casts<std::uint8_t>({{0.5f, 0}, {2.5f, 2}, {3.5f, 4}},
                              "A tie goes to the even neighbour.");
}

TEST_CASE("saturating") {
  const std::string advice =
      "Keep the value between lowest<T> and highest<T> before it becomes a T.";
  require_casts<std::uint8_t>({{300, 255}, {255.6f, 255}, {-1, 0}, {-0.6f, 0}}, advice);
  require_casts<std::int16_t>({{40000, 32767}, {-40000, -32768}, {-32768, -32768}}, advice);
}

TEST_CASE("floats that no int holds") {
  const std::string advice =
      "C++ leaves the cast of such a float to int undefined. __float2int_rn does not.";
  require_casts<std::uint8_t>({{3e9f, 255}, {-3e9f, 0}, {INFINITY, 255}, {-INFINITY, 0}}, advice);
  require_casts<std::uint8_t>({{NAN, 0}}, "NaN becomes 0.");
  require_casts<std::int16_t>({{NAN, 0}}, "NaN becomes 0, which is not the lowest std::int16_t.");
}

TEST_CASE("converting a whole image") {
  const auto convert = [](Size size, int channels) {
    const auto expected = test_image(size, channels);
    const auto src = to_device(tabulate<float>(
        size, channels, [&](int x, int y, int c) { return expected.at(x, y, c) - 0.25; }));
    auto dst = poisoned<std::uint8_t>(size, channels);
    exercise::convert(src, dst);
    require_image(to_host(dst), expected);
  };
  trial("", [&] { convert(typical_size, 3); });
  with_drawn_shape(convert);
}

TEST_CASE("blending") {
  for_each_size([](Size size) { blend(size, 1.75f, -0.5f); });
  trial("weights of 1 and -1", [] { blend(typical_size, 1, -1); });
  trial("weights of 0.3 and 0.9", [] { blend(typical_size, 0.3f, 0.9f, 1); });
}

TEST_CASE("the shapes must agree") {
  require_opens_result<std::uint8_t>(
      [](auto& dst) { exercise::convert(poisoned<float>(typical_size, 1), dst); });
  require_opens_result<std::uint8_t>([](auto& dst) {
    const auto src = poisoned<std::uint8_t>(typical_size, 1);
    exercise::blend(src, 1, src, 1, dst);
  });
  trial("a and b of different shapes", [] {
    const auto a = poisoned<std::uint8_t>({5, 3}, 1);
    const auto b = poisoned<std::uint8_t>({3, 5}, 1);
    dmem::D_mem<std::uint8_t> dst;
    require_throws<std::invalid_argument>([&] { exercise::blend(a, 1, b, 1, dst); },
                                          "Nothing was thrown. Call open_like with each of them.");
  });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { blend(typical_size, 0.5f, 0.5f); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    auto image = poisoned<std::uint8_t>(size, 1);
    exercise::convert(poisoned<float>(size, 1), image);
  });
  require_sound_launches([](Size size) {
    auto image = poisoned<std::uint8_t>(size, 1);
    exercise::blend(image, 1, image, 1, image);
  });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 a = scene(Scene::lighthouse, 3);
  const img::Image8 b = scene(Scene::balloons, 3);
  dmem::D_mem<std::uint8_t> dst;
  exercise::blend(to_device(a), 0.8f, to_device(b), 0.5f, dst);
  show("a", a);
  show("b", b);
  show("0.8 a + 0.5 b, which stops at white", to_host(dst));
}
