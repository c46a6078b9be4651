#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

namespace exercise {
void swap_channels(const std::uint8_t* src, std::size_t src_pitch_bytes, std::uint8_t* dst,
                   std::size_t dst_pitch_bytes, int width, int height);
}

using namespace harness;
using Image = DeviceImage<std::uint8_t>;

namespace {

img::Image8 answer_for(const img::Image8& input, std::size_t src_extra_bytes,
                       std::size_t dst_extra_bytes) {
  const Size size{input.width, input.height};
  const auto src = Image::pitched(input, src_extra_bytes);
  const auto dst = Image::pitched(poisoned_image<std::uint8_t>(size, 3), dst_extra_bytes);
  exercise::swap_channels(src.data(), src.pitch_bytes(), dst.data(), dst.pitch_bytes(), size.width,
                          size.height);
  return dst.download();
}

void swap_between(Size size, std::size_t src_extra_bytes, std::size_t dst_extra_bytes) {
  const auto input = test_image(size, 3);
  CompareOptions options;
  if (src_extra_bytes != dst_extra_bytes) {
    options.row_step_advice = "Is each image stepped by its own pitch?";
  }
  require_image(answer_for(input, src_extra_bytes, dst_extra_bytes), red_and_blue_swapped(input),
                input, options);
}

}  // namespace

TEST_CASE("two images with the same pitch") {
  for_each_size([](Size size) { swap_between(size, 0, 0); });
}

TEST_CASE("two images with different pitches") {
  trial("the source's larger", [] { swap_between(typical_size, 512, 0); });
  trial("the destination's larger", [] { swap_between(typical_size, 0, 1024); });
}

TEST_CASE("in place") {
  trial("", [] {
    const auto input = test_image(typical_size, 3);
    const auto image = Image::pitched(input);
    exercise::swap_channels(image.data(), image.pitch_bytes(), image.data(), image.pitch_bytes(),
                            input.width, input.height);
    require_image(image.download(), red_and_blue_swapped(input), input);
  });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { swap_between(typical_size, 0, 0); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { swap_between(size, 0, 0); });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::balloons, 3);
  show("before", before);
  show("red and blue swapped", answer_for(before, 0, 512));
}
