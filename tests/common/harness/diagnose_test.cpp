// Each diagnosis on the damage that it names, and none on damage that only resembles it.
#include <cstring>

#include "diagnose.hpp"
#include "pictures.hpp"

using namespace harness;

#define CHECK_CAUSE(cause, start)                      \
  do {                                                 \
    const std::string wanted = start;                  \
    CHECK((cause).substr(0, wanted.size()) == wanted); \
  } while (false)

namespace {

constexpr int width = typical_size.width;
constexpr int height = typical_size.height;

// Each test case runs on several pictures, so that no diagnosis depends on luck.
template <typename T = std::uint8_t>
img::Image<T> picture(int channels, int number) {
  detail::reseed("picture " + std::to_string(number));
  return test_image<T>(typical_size, channels);
}

// `expected` where `is_written`, and poison elsewhere.
template <typename T, typename Test>
std::string cause_if_written(const img::Image<T>& expected, Test is_written) {
  return cause_of(painted(expected,
                          [&](int x, int y, int c) {
                            return is_written(x, y, c) ? expected.at(x, y, c) : poison<T>();
                          }),
                  expected);
}

// Rows that lie `pitch` samples apart, read as if they were `step` apart.
img::Image8 read_with_step(const img::Image8& image, int pitch, int step) {
  const int row = image.width * image.channels;
  return painted(image, [&](int x, int y, int c) {
    const int at = y * step + x * image.channels + c;
    const bool is_pixel = at % pitch < row && at / pitch < image.height;
    return is_pixel ? image.samples[at / pitch * row + at % pitch] : padding_byte;
  });
}

img::Image8 flipped(const img::Image8& image) {
  return painted(image, [&](int x, int y, int c) { return image.at(x, height - 1 - y, c); });
}

}  // namespace

TEST_CASE("nothing was done") {
  const auto input = picture(3, 1);
  const auto expected = picture(3, 2);
  CHECK(cause_of(poisoned_image<std::uint8_t>(typical_size, 3), expected) ==
        "Nothing was written to the output.");
  CHECK(cause_of(input, expected, input) == "The output is the input, unchanged.");
  CHECK(cause_of(img::Image8(width, height, 3), expected) == "The output is all zeros.");
}

TEST_CASE("a count in the wrong unit, even one that ends inside a sample") {
  const auto expected = picture<std::uint16_t>(3, GENERATE(1, 2, 3));
  const auto copied = [&](std::size_t bytes, int rows) {
    auto image = poisoned_image<std::uint16_t>(typical_size, 3);
    for (int y = 0; y < rows; ++y) std::memcpy(&image.at(0, y), &expected.at(0, y), bytes);
    return cause_of(image, expected);
  };
  constexpr std::size_t pixels = width;
  CHECK_CAUSE(copied(pixels, height),
              "Only the first 1/6 of each row was written. Is a width in pixels");
  CHECK_CAUSE(copied(pixels * 3, height),
              "Only the first 1/2 of each row was written. Is a width in samples");
  CHECK_CAUSE(copied(pixels * height, 1),
              "Only the first 1/6 of the image was written. Is a size in pixels");
  CHECK_CAUSE(copied(pixels * height * 3, 1),
              "Only the first 1/2 of the image was written. Is a size in samples");
  // One block of 32 is nearly half of 61, and is not a width in the wrong unit.
  CHECK_CAUSE(copied(std::size_t{32} * 6, height),
              "The right edge was never written: only 32x37 of 61x37");
}

TEST_CASE("parts that were never written") {
  const auto expected = picture(3, GENERATE(1, 2, 3));
  CHECK_CAUSE(cause_if_written(expected, [](int, int y, int) { return y < 32; }),
              "The bottom edge was never written: only 61x32");
  CHECK_CAUSE(cause_if_written(expected, [](int x, int y, int) { return x < 48 && y < 32; }),
              "The right and bottom edges were never written: only 48x32");
  CHECK_CAUSE(cause_if_written(expected, [](int x, int y, int) { return x > 0 && y > 0; }),
              "The top and left edges were never written");
  CHECK(cause_if_written(expected, [](int, int y, int) { return y == 0; }) ==
        "Only row 0 was written. Does the grid or the copy take in the height?");
  CHECK(cause_if_written(expected, [](int, int, int c) { return c != 1; }) ==
        "Channel 1 was never written; the others are right.");
  CHECK(cause_if_written(expected, [](int x, int y, int) { return (x + y) % 2 == 0; }) ==
        "The wrong pixels were never written; all others are right.");
  CHECK(cause_if_written(expected, [](int x, int y, int) { return x == y; }) ==
        "The wrong pixels were never written; all others are right.");
  CHECK_CAUSE(cause_if_written(picture<float>(1, 1), [](int, int y, int) { return y % 4 == 0; }),
              "Only every 4th row was written");

  const auto input = picture(3, 9);
  const auto left = painted(
      expected, [&](int x, int y, int c) { return (c == 1 ? input : expected).at(x, y, c); });
  CHECK_CAUSE(cause_of(left, expected, input),
              "Channel 1 was never written, or was copied unchanged");
}

TEST_CASE("channels in the wrong places") {
  const auto input = picture(3, GENERATE(1, 2, 3));
  const auto swapped = painted(input, [&](int x, int y, int c) { return input.at(x, y, 2 - c); });
  CHECK(cause_of(swapped, input) == "Channels 0 and 2 are swapped.");
  // A swap in place without a temporary: channel 2 is also just what it was.
  const auto overwritten =
      painted(input, [&](int x, int y, int c) { return input.at(x, y, c == 1 ? 1 : 2); });
  CHECK(cause_of(overwritten, swapped, input) ==
        "Channel 2 is a copy of channel 0. Was a sample overwritten before it was read?");
}

TEST_CASE("a swap in place that does only row 0, in either API's words") {
  const auto input = picture(3, GENERATE(1, 2, 3));
  const auto expected = red_and_blue_swapped(input);
  const auto actual =
      painted(input, [&](int x, int y, int c) { return (y == 0 ? expected : input).at(x, y, c); });
  CHECK_CAUSE(cause_of(actual, expected, input), "Only row 0 was written. Does the grid");
  detail::launch_terms = detail::opencl_terms;
  CHECK_CAUSE(cause_of(actual, expected, input), "Only row 0 was written. Is work_dim 2");
  detail::launch_terms = detail::cuda_terms;
}

TEST_CASE("a swap in place that steps rows by the width") {
  const auto input = picture(3, GENERATE(1, 2, 3));
  HostImage rows(input, GENERATE(1, 5, 9, 329));
  for (std::size_t i = 0; i < input.samples.size(); i += 3) {
    std::swap(rows.data()[i], rows.data()[i + 2]);
  }
  const std::string cause = cause_of(rows.image(), red_and_blue_swapped(input), input);
  INFO(cause);
  CHECK(sys::contains(cause, "Are you stepping rows by the width instead of the pitch?"));
}

TEST_CASE("a picture that is whole, and moved") {
  const auto expected = picture(GENERATE(1, 3), 1);
  const auto cause_if_from = [&](auto source_of) {
    return cause_of(painted(expected,
                            [&](int x, int y, int c) {
                              const auto [from_x, from_y] = source_of(x, y);
                              const bool inside = from_x >= 0 && from_x < width && from_y < height;
                              return inside ? expected.at(from_x, from_y, c) : 0;
                            }),
                    expected);
  };
  using Place = std::pair<int, int>;
  CHECK(cause_of(flipped(expected), expected) == "The picture is upside down.");
  CHECK(cause_if_from([](int x, int y) {
          return Place{width - 1 - x, y};
        }) == "The picture is mirrored left to right.");
  CHECK(cause_if_from([](int x, int y) {
          return Place{x - 1, y + 2};
        }) == "The picture is shifted by 1 in x and -2 in y.");
  CHECK_CAUSE(cause_if_from([](int x, int) {
                return Place{x, 0};
              }),
              "Every row is a copy of row 0");
  const char* transposed = "The picture is transposed";
  CHECK_CAUSE(cause_if_from([](int x, int y) { return Place{y, x}; }), transposed);
  CHECK_CAUSE(cause_if_from([](int x, int y) {
                return Place{(x * height + y) % width, (x * height + y) / width};
              }),
              transposed);
  CHECK_CAUSE(cause_if_from([](int x, int y) {
                return Place{(y * width + x) / height, (y * width + x) % height};
              }),
              transposed);
}

TEST_CASE("a wrong step between rows") {
  const int channels = GENERATE(1, 3);
  const auto expected = picture(channels, GENERATE(1, 2, 3));
  const int row = width * channels;
  const char* slide =
      "Row 0 is right and later rows slide sideways. Are you stepping rows by the width";
  CHECK_CAUSE(cause_of(read_with_step(expected, 512, row), expected), slide);
  CHECK_CAUSE(cause_of(read_with_step(expected, row + 1, row), expected), slide);
  CHECK_CAUSE(cause_of(read_with_step(expected, row, 512), expected), slide);
  CHECK_CAUSE(cause_of(read_with_step(expected, 512, 1024), expected),
              "Row 0 is right and later rows are at the wrong height");
  CHECK_CAUSE(cause_of(flipped(read_with_step(expected, row + 1, row)), flipped(expected)),
              "The bottom row is right and the rows above slide sideways");
}

TEST_CASE("a wrong step between pixels") {
  const auto expected = picture(3, GENERATE(1, 2, 3));
  const int step = GENERATE(1, 4);
  const auto actual = painted(expected, [&](int x, int y, int c) {
    return expected.samples[(y * width * 3 + x * step + c) % expected.samples.size()];
  });
  CHECK(cause_of(actual, expected) ==
        "The first pixel is right and later ones drift. Is the step from one pixel to the next 3 "
        "bytes?");
}

TEST_CASE("wrong values get no diagnosis, wherever they lie") {
  const int channels = GENERATE(1, 3);
  const auto expected = picture(channels, GENERATE(1, 2, 3));
  const auto noise = picture(channels, 9);
  using Region = bool (*)(int, int);
  const Region regions[] = {
      [](int, int) { return true; },
      [](int, int y) { return y > 0; },
      [](int, int y) { return y < height - 1; },
      [](int x, int y) { return x > 0 || y > 0; },
      [](int x, int) { return x == 0; },
      [](int x, int y) { return x >= 32 || y >= 32; },
      [](int x, int y) { return x == 5 && y == 7; },
  };
  for (const Region& is_damaged : regions) {
    INFO("region " << &is_damaged - regions);
    const auto cause_with = [&](auto damage) {
      return cause_of(painted(expected,
                              [&](int x, int y, int c) {
                                return is_damaged(x, y) ? damage(x, y, c) : +expected.at(x, y, c);
                              }),
                      expected);
    };
    CHECK(cause_with([&](int x, int y, int c) { return expected.at(x, y, c) / 2; }).empty());
    CHECK(cause_with([&](int x, int y, int c) { return noise.at(x, y, c) / 2; }).empty());
    CHECK(cause_with([](int, int, int) { return 1; }).empty());
  }
}

TEST_CASE("flat pictures and ramps resemble too much to be evidence") {
  const img::Image8 flat(width, height, 1, 9);
  CHECK(cause_of(painted(flat, [](int x, int, int) { return x == 0 ? 1 : 9; }), flat).empty());
  const auto ramp = painted(flat, [](int x, int y, int) { return x + y; });
  CHECK(cause_of(painted(flat, [](int x, int y, int) { return x + 2 * y; }), ramp).empty());
  CHECK(cause_of(painted(flat, [](int x, int y, int) { return 2 * x + y; }), ramp).empty());
}
