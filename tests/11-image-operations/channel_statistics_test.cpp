#include <algorithm>
#include <harness/picture.hpp>
#include "operations.hpp"
#include "statistics.hpp"

namespace exercise {
std::vector<Statistics> measure(const dmem::D_mem<std::uint16_t>& src);
}

using namespace harness;
using namespace operations;

namespace {

using Image16 = img::Image<std::uint16_t>;

// In two passes, which lose no digits.
exercise::Statistics statistics_of(const Image16& image, int c) {
  std::vector<unsigned> samples;
  for (std::size_t i = c; i < image.samples.size(); i += image.channels)
    samples.push_back(image.samples[i]);
  double sum = 0;
  for (const unsigned sample : samples) sum += sample;
  const double mean = sum / samples.size();
  double spread = 0;
  for (const unsigned sample : samples) spread += (sample - mean) * (sample - mean);
  const auto [low, high] = std::minmax_element(samples.begin(), samples.end());
  return {mean, std::sqrt(spread / samples.size()), *low, *high};
}

void require_near(double actual, double expected, const std::string& what, const char* advice) {
  require(std::abs(actual - expected) <= 0.01,
          fmt::format("{} is {:.3f}, and should be {:.3f}. {}", what, actual, expected, advice));
}

void measure(const Image16& input) {
  const auto channels = exercise::measure(to_device(input));
  require_equal(static_cast<int>(channels.size()), input.channels, "The number of channels");
  for (int c = 0; c < input.channels; ++c) {
    const exercise::Statistics expected = statistics_of(input, c);
    const exercise::Statistics& actual = channels[c];
    const auto name = [&](const char* what) {
      return fmt::format("The {} of channel {}", what, c);
    };
    require_equal(actual.max, expected.max, name("maximum"),
                  "Does every block hand in its largest sample, and does finish pass it on?");
    require_equal(actual.min, expected.min, name("minimum"),
                  "A minimum must start high, in the totals and in threads outside the image.");
    require_near(actual.mean, expected.mean, name("mean"),
                 "Is every sample added once, in 64 bits, and the sum divided as a double?");
    require_near(actual.deviation, expected.deviation, name("deviation"),
                 "Squares overflow an int, and their sums need 64 bits. Finish in double, and "
                 "divide by the count itself.");
  }
}

void measure_pattern(Size size) { measure(test_image<std::uint16_t>(size, 2)); }

}  // namespace

TEST_CASE("an image that fills its blocks") {
  trial("", [] { measure_pattern({64, 32}); });
}

TEST_CASE("blocks that hang over the edge") {
  for_each_size(measure_pattern);
  with_drawn_shape(
      [](Size size, int channels) { measure(test_image<std::uint16_t>(size, channels)); });
}

TEST_CASE("flat images") {
  trial("black", [] { measure({35, 9, 1, 0}); });
  trial("white", [] { measure({35, 9, 1, 65535}); });
}

// Its sum needs 33 bits, and its variance is lost in the rounding of a float.
TEST_CASE("a bright image that hardly varies") {
  trial("", [] {
    measure(tabulate<std::uint16_t>({301, 223}, 1,
                                    [](int, int, int) { return random_int(65000, 65010); }));
  });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { measure_pattern({35, 9}); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("four atomics for each block") {
  require_block_reduction([] { measure_pattern({64, 32}); });
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { exercise::measure(poisoned<std::uint16_t>(size, 1)); });
}
#endif

PICTURE_OF_PASS {
  Image16 before = scene<std::uint16_t>(Scene::lighthouse, 3);
  for_each_sample(before, [&](int x, int y, int c) {
    before.at(x, y, c) = static_cast<std::uint16_t>(before.at(x, y, c) / 4 + 30'000 - 6'000 * c);
  });
  const auto channels = exercise::measure(to_device(before));
  show("a hazy picture", before);
  show("stretched from the minimum to the maximum that you found in each channel",
       tabulate<float>(scene_size, 3, [&](int x, int y, int c) {
         const exercise::Statistics& found = channels.at(c);
         return (1.0 * before.at(x, y, c) - found.min) / (found.max - found.min);
       }));
}
