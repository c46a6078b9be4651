#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

namespace exercise {
void flip_picture(const std::uint8_t* picture, std::uint8_t* flipped, int width, int height);
}

using namespace harness;

namespace {

img::Image8 answer_for(const img::Image8& input) {
  HostImage picture(input);
  HostImage flipped(poisoned_image<std::uint8_t>({input.width, input.height}, 1));
  exercise::flip_picture(picture.data(), flipped.data(), input.width, input.height);
  return flipped.image();
}

void flip(Size size) {
  const auto input = test_image(size, 1);
  img::Image8 expected = input;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) expected.at(x, size.height - 1 - y) = input.at(x, y);
  }
  require_image(answer_for(input), expected, input);
}

}  // namespace

TEST_CASE("a square picture") {
  trial("", [] { flip({45, 45}); });
  const int side = drawn_int("side", 17, 40);
  trial(fmt::format("{0}x{0} pixels", side), [&] { flip({side, side}); });
}

TEST_CASE("pictures of other shapes") {
  trial("150x37 pixels", [] { flip({150, 37}); });
  for_each_size(flip);
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { flip(typical_size); });
#ifdef WORKBOOK_CPU_DEVICE
  require_parallel_work(flip);
#endif
}

TEST_CASE("more than 1,024 blocks") { require_grid_comes_first(flip); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("a launch that is refused") {
  require_launch_is_checked([] {
    try {
      answer_for(test_image(typical_size, 1));
    } catch (const std::exception&) {
      if (cpu_device::counts().bytes_to_host > 0) {
        fail_at_end(
            "The refusal was noticed only after the download of a picture that no kernel had "
            "written. Ask straight after the launch.");
      }
      throw;
    }
  });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::lighthouse, 1);
  show("before", before);
  show("upside down", answer_for(before));
}
