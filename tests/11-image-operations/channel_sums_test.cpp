#include <harness/wrong_sample.hpp>

#include "operations.hpp"

namespace exercise {
void sum_channels(const dmem::D_mem<std::uint16_t>& src, unsigned long long* totals);
}

using namespace harness;
using namespace operations;

namespace {

using Total = unsigned long long;

void sum(Size size, Total held_before, int channels = 3) {
  const auto input = test_image<std::uint16_t>(size, channels);
  const auto src = to_device(input);
  const auto totals = DeviceImage<Total>::packed({channels, 1, 1, held_before});
  exercise::sum_channels(src, totals.data());
  const auto actual = totals.download();

  std::vector<Total> expected(channels);
  for_each_sample(input, [&](int x, int y, int c) { expected[c] += input.at(x, y, c); });
  mark_first_difference(actual.samples, expected);
  for (int c = 0; c < channels; ++c) {
    const bool was_kept = actual.at(c, 0) == expected[c] + held_before;
    require_equal(
        actual.at(c, 0), expected[c], fmt::format("The sum of channel {}", c),
        was_kept ? "It still includes what the total held before. Was every total cleared?" : "");
  }
}

}  // namespace

// No thread is outside the image and the totals start at 0, so one mistake shows alone.
TEST_CASE("an image that fills its blocks") {
  trial("", [] { sum({64, 32}, 0); });
}

TEST_CASE("blocks that hang over the edge") {
  for_each_size([](Size size) { sum(size, 0); });
}

TEST_CASE("totals that have been used before") {
  trial("", [] { sum(typical_size, 1'000'000'000'000); });
  with_drawn_shape([](Size size, int channels) { sum(size, 1'000'000'000'000, channels); });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { sum({35, 9}, 0); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one atomic for each block") {
  require_block_reduction([] { sum({64, 32}, 0); });
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const auto totals = DeviceImage<Total>::packed({1, 1, 1, 0});
    exercise::sum_channels(poisoned<std::uint16_t>(size, 1), totals.data());
  });
}
#endif
