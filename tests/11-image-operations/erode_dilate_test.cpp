#include <harness/picture.hpp>

#include "operations.hpp"

namespace exercise {
void erode(const dmem::D_mem<std::uint8_t>& src, dmem::D_mem<std::uint8_t>& dst, int radius);
void dilate(const dmem::D_mem<std::uint8_t>& src, dmem::D_mem<std::uint8_t>& dst, int radius);
void remove_specks(dmem::D_mem<std::uint8_t>& image, int radius);
}  // namespace exercise

using namespace harness;
using namespace operations;

namespace {

enum class Operation { erode, dilate };

// Over the offsets of the square whose squared length is at most `reach`.
img::Image8 extremes(const img::Image8& image, Operation operation, int radius, int reach) {
  return tabulate<std::uint8_t>(size_of(image), image.channels, [&](int x, int y, int c) {
    std::uint8_t low = image.at(x, y, c);
    std::uint8_t high = low;
    for (int v = y - radius; v <= y + radius; ++v) {
      for (int u = x - radius; u <= x + radius; ++u) {
        if (!is_inside(image, u, v) || (u - x) * (u - x) + (v - y) * (v - y) > reach) continue;
        low = std::min(low, image.at(u, v, c));
        high = std::max(high, image.at(u, v, c));
      }
    }
    return operation == Operation::erode ? low : high;
  });
}

void filter(Size size, Operation operation, int radius, int channels = 2) {
  const auto input = test_image(size, channels);
  const int reach = radius * radius;
  Expectation<std::uint8_t> expected{
      extremes(input, operation, radius, reach), 0, radius,
      "What lies outside the image does not count: it is neither black nor another channel."};
  expected.suspects = {{[&] { return extremes(input, operation, radius, 2 * reach); },
                        "The whole square was searched. Leave out its corners, to make a disc."},
                       {[&] { return extremes(input, operation, radius, reach - 1); },
                        "The disc is too small. Its rim belongs to it."}};

  const auto src = to_device(input);
  auto dst = poisoned<std::uint8_t>(size, channels);
  (operation == Operation::erode ? exercise::erode : exercise::dilate)(src, dst, radius);
  require_result(to_host(dst), expected);
}

void remove_specks(Size size, int radius) {
  const auto input = test_image(size, 2);
  const auto in_turn = [&](Operation first, Operation second) {
    return extremes(extremes(input, first, radius, radius * radius), second, radius,
                    radius * radius);
  };
  Expectation<std::uint8_t> expected{in_turn(Operation::erode, Operation::dilate)};
  expected.suspects = {{[&] { return in_turn(Operation::dilate, Operation::erode); },
                        "That fills dark holes and keeps bright specks. Erode first."},
                       {[&] { return img::Image8(input); }, "The result must end up in `image`."}};
  expected.last_advice =
      "Does a step work in place? No barrier mends that, because neighbours may be in other "
      "blocks. Use a second image.";

  auto image = to_device(input);
  exercise::remove_specks(image, radius);
  require_result(to_host(image), expected);
}

}  // namespace

TEST_CASE("eroding") {
  for_each_size([](Size size) { filter(size, Operation::erode, 2); });
  trial("radius 0", [] { filter(typical_size, Operation::erode, 0); });
  with_drawn_shape(
      [](Size size, int channels) { filter(size, Operation::erode, random_int(3, 4), channels); });
}

TEST_CASE("dilating") {
  for_each_size([](Size size) { filter(size, Operation::dilate, 1); });
  trial("radius 5", [] { filter(typical_size, Operation::dilate, 5); });
}

TEST_CASE("removing specks") {
  trial("radius 1", [] { remove_specks(typical_size, 1); });
  trial("radius 3", [] { remove_specks({18, 75}, 3); });
  const Size size = drawn_size();
  trial(fmt::format("radius 2 on {}x{} pixels", size.width, size.height),
        [&] { remove_specks(size, 2); });
}

TEST_CASE("kernels do the work") {
  require_kernel_does_the_work([] { filter(typical_size, Operation::erode, 1); });
  require_kernel_does_the_work([] { remove_specks(typical_size, 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  for (const auto operation : {exercise::erode, exercise::dilate}) {
    require_sound_launches([&](Size size) {
      auto dst = poisoned<std::uint8_t>(size, 1);
      operation(poisoned<std::uint8_t>(size, 1), dst, 1);
    });
  }
  require_sound_launches([](Size size) {
    auto image = poisoned<std::uint8_t>(size, 1);
    exercise::remove_specks(image, 1);
  });
}
#endif

PICTURE_OF_PASS {
  img::Image8 before = scene(Scene::lighthouse, 3, {181, 121});
  for (int speck = 0; speck < 400; ++speck) {
    const int x = random_int(0, before.width - 1);
    std::fill_n(&before.at(x, random_int(0, before.height - 1)), 3, 255);
  }
  auto image = to_device(before);
  dmem::D_mem<std::uint8_t> dst;
  show("before, with white specks", before);
  exercise::erode(image, dst, 1);
  show("eroded", to_host(dst));
  exercise::dilate(image, dst, 1);
  show("dilated", to_host(dst));
  exercise::remove_specks(image, 1);
  show("the specks removed", to_host(image));
}
