#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

namespace exercise {
void make_grey(const std::uint8_t* rgb, std::size_t rgb_pitch_bytes, float* grey,
               std::size_t grey_pitch_bytes, int width, int height);
}

using namespace harness;

namespace {

img::Image<float> answer_for(const img::Image8& input) {
  const auto rgb = DeviceImage<std::uint8_t>::pitched(input);
  const auto grey =
      DeviceImage<float>::pitched(poisoned_image<float>({input.width, input.height}, 1), 512);
  exercise::make_grey(rgb.data(), rgb.pitch_bytes(), grey.data(), grey.pitch_bytes(), input.width,
                      input.height);
  return grey.download();
}

void make_grey(Size size) {
  const auto input = test_image(size, 3);
  img::Image<float> expected(size.width, size.height, 1);
  for (std::size_t i = 0; i < expected.samples.size(); ++i) {
    const std::uint8_t* pixel = &input.samples[3 * i];
    expected.samples[i] = (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 255000.0;
  }
  CompareOptions options;
  options.tolerance = 1e-5;
  require_image(answer_for(input), expected, {}, options);
}

}  // namespace

// Rows need no stepping here, so the mistake within a row shows alone.
TEST_CASE("one row") {
  trial("", [] { make_grey({61, 1}); });
}

TEST_CASE("whole images") { for_each_size(make_grey); }

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { make_grey(typical_size); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches(make_grey);
}
#endif

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::stained_glass, 3);
  show("before", before);
  show("grey", answer_for(before));
}
