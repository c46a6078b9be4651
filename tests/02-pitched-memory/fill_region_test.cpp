#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <optional>

namespace exercise {
void clear_rectangle(float* image, std::size_t pitch_bytes, int left, int top, int width,
                     int height);
void fill_rectangle(float* image, std::size_t pitch_bytes, int left, int top, int width, int height,
                    float value);
}  // namespace exercise

using namespace harness;

namespace {

bool is_one_byte_repeated(float value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits == (bits & 0xFF) * 0x01010101;
}

// With no value, clears.
void paint(Size part, std::optional<float> value) {
  const int left = random_int(3, 9);
  const int top = random_int(10, 14);
  const auto input = test_image<float>({left + part.width + 5, top + part.height + 4}, 1);
  img::Image<float> expected = input;
  for (int y = 0; y < part.height; ++y) {
    std::fill_n(&expected.at(left, top + y), part.width, value.value_or(0));
  }
  const auto image = DeviceImage<float>::pitched(input);
  if (value) {
    exercise::fill_rectangle(image.data(), image.pitch_bytes(), left, top, part.width, part.height,
                             *value);
  } else {
    exercise::clear_rectangle(image.data(), image.pitch_bytes(), left, top, part.width,
                              part.height);
  }
  const auto actual = image.download();
  if (value && actual.at(left, top) != *value && is_one_byte_repeated(actual.at(left, top))) {
    fail_at_end(
        "All four bytes of each float are the same. A memset repeats one byte; a value "
        "such as this one needs a kernel.");
  }
  if (!value && part.width > 3 && actual.at(left, top) == 0 &&
      actual.at(left + part.width - 1, top) != 0) {
    fail_at_end("The rectangle's first row is cleared only in part. Is its width in bytes?");
  }
  require_image(actual, expected, input);
}

}  // namespace

TEST_CASE("clear_rectangle") {
  for_each_size([](Size size) {
    paint(size, std::nullopt);
    require_call("cudaMemset2D", "A float whose bytes are all 0 is 0.0f, so no kernel is needed.");
  });
}

TEST_CASE("fill_rectangle") {
  for_each_size([](Size size) { paint(size, 1 + random_int(1, 15) / 16.0f); });
}

TEST_CASE("a kernel does the filling") {
  require_kernel_does_the_work([] { paint(typical_size, 0.75f); });
#ifdef WORKBOOK_CPU_DEVICE
  require_parallel_work([](Size size) { paint(size, 0.75f); });
#endif
}

TEST_CASE("more than 1,024 blocks") {
  require_grid_comes_first([](Size size) { paint(size, 0.75f); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("a launch that is refused") {
  require_launch_is_checked([] {
    const auto image = DeviceImage<float>::pitched(test_image<float>(typical_size, 1));
    exercise::fill_rectangle(image.data(), image.pitch_bytes(), 1, 2, 30, 20, 0.75f);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::balloons, 1);
  const auto image = DeviceImage<float>::pitched(before);
  exercise::clear_rectangle(image.data(), image.pitch_bytes(), 21, 110, 90, 51);
  exercise::fill_rectangle(image.data(), image.pitch_bytes(), 170, 19, 75, 60, 0.9f);
  show("before", before);
  show("one rectangle cleared, and one filled with 0.9", image.download());
}
