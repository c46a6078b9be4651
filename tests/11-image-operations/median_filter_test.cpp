#include <algorithm>
#include <harness/picture.hpp>
#include "operations.hpp"

namespace exercise {
void median(const dmem::D_mem<std::uint16_t>& src, dmem::D_mem<std::uint16_t>& dst, int radius);
}

using namespace harness;
using namespace operations;

namespace {

using Image16 = img::Image<std::uint16_t>;

// The sample with `rank` others before it, once each square is sorted.
Image16 ranked(const Image16& image, int radius, int rank) {
  std::vector<std::uint16_t> square;
  return tabulate<std::uint16_t>(size_of(image), image.channels, [&](int x, int y, int c) {
    square.clear();
    for (int v = y - radius; v <= y + radius; ++v) {
      for (int u = x - radius; u <= x + radius; ++u) square.push_back(clamped_at(image, u, v, c));
    }
    std::sort(square.begin(), square.end());
    return square[rank];
  });
}

void median(const Image16& input, int radius) {
  const int middle = 2 * radius * (radius + 1);
  Expectation<std::uint16_t> expected{
      ranked(input, radius, middle), 0, radius,
      "Clamp the coordinates, so that every square is full and edge pixels count more than once."};
  for (const int rank : {4, middle - 1, middle + 1}) {
    expected.suspects.push_back({[&, rank] { return ranked(input, radius, rank); },
                                 fmt::format("That is element {} of the sorted square, counting "
                                             "from 0. The middle of {} is element {}.",
                                             rank, 2 * middle + 1, middle)});
  }

  const auto src = to_device(input);
  auto dst = poisoned<std::uint16_t>(size_of(input), input.channels);
  exercise::median(src, dst, radius);
  require_result(to_host(dst), expected);
}

}  // namespace

TEST_CASE("squares of 3x3") {
  for_each_size([](Size size) { median(test_image<std::uint16_t>(size, 2), 1); });
}

TEST_CASE("squares of 5x5") {
  trial("61x37 pixels", [] { median(test_image<std::uint16_t>(typical_size, 2), 2); });
  trial("2x3 pixels", [] { median(test_image<std::uint16_t>({2, 3}, 2), 2); });
  with_drawn_shape(
      [](Size size, int channels) { median(test_image<std::uint16_t>(size, channels), 2); });
}

TEST_CASE("many equal samples") {
  trial("", [] {
    const int levels[] = {0, 1000, 65535};
    median(tabulate<std::uint16_t>(typical_size, 1,
                                   [&](int, int, int) { return levels[random_int(0, 2)]; }),
           1);
  });
}

TEST_CASE("bad arguments are refused") {
  trial("", [] {
    auto src = poisoned<std::uint16_t>({5, 3}, 1);
    auto dst = poisoned<std::uint16_t>({5, 3}, 1);
    for (const int radius : {0, 3}) {
      require_throws<std::invalid_argument>([&] { exercise::median(src, dst, radius); },
                                            fmt::format("A radius of {} was not refused.", radius));
    }
    require_throws<std::invalid_argument>(
        [&] { exercise::median(src, src, 1); },
        "src and dst are the same image, and that was not refused.");
  });
  require_opens_result<std::uint16_t>(
      [](auto& dst) { exercise::median(poisoned<std::uint16_t>(typical_size, 1), dst, 1); });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { median(test_image<std::uint16_t>(typical_size, 1), 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    auto dst = poisoned<std::uint16_t>(size, 1);
    exercise::median(poisoned<std::uint16_t>(size, 1), dst, 1);
  });
}
#endif

PICTURE_OF_PASS {
  Image16 before = scene<std::uint16_t>(Scene::balloons, 3, {181, 121});
  for (std::uint16_t& sample : before.samples) {
    if (random_int(0, 24) == 0) sample = random_int(0, 1) == 0 ? 0 : 65535;
  }
  dmem::D_mem<std::uint16_t> dst;
  exercise::median(to_device(before), dst, 1);
  show("before, with hot and dead pixels", before);
  show("the median of 3x3 pixels", to_host(dst));
}
