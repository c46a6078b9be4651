#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

#include "guard_advice.hpp"

namespace exercise {
void invert_picture(const std::uint8_t* src, std::uint8_t* dst, int width, int height);
}

using namespace harness;
using Image = DeviceImage<std::uint8_t>;

namespace {

// A mistake in the index, when `src` and `dst` share it, shows in which bytes get written.
void name_index_mistake(const img::Image8& output) {
  std::size_t written = 0;
  std::size_t end = 0;
  bool only_red = true;
  for (std::size_t i = 0; i < output.samples.size(); ++i) {
    if (output.samples[i] == poison_byte) continue;
    ++written;
    end = i + 1;
    only_red &= i % 3 == 0;
  }
  const std::size_t width = output.width;
  const std::size_t height = output.height;
  if (written == 0 || written == output.samples.size()) return;
  if (only_red) {
    fail_at_end("Only the red samples were written. Each thread has three to invert.");
  } else if (written == end && end >= width * height && end <= width * height + 2) {
    fail_at_end("A third of the bytes were written. Is the pixel's number multiplied by 3?");
  } else if (written == end && end == 3 * ((height - 1) * height + width)) {
    fail_at_end(
        "The writing stops early. Are you stepping rows by the height? A row is `width` long.");
  }
}

void invert(Size size) {
  const auto input = test_image(size, 3);
  img::Image8 negative = input;
  for (std::uint8_t& sample : negative.samples) sample = ~sample;
  const auto src = Image::packed(input);
  const auto dst = Image::packed(poisoned_image<std::uint8_t>(size, 3));
  exercise::invert_picture(src.data(), dst.data(), size.width, size.height);
  require(src.download() == input, "`src` was changed. The negative belongs in `dst`.");
  CompareOptions options;
  options.row_step_advice = "Does row y start 3 * y * width bytes in?";
  const auto output = dst.download();
  suspect_the_guard();
  if (output != negative) name_index_mistake(output);
  require_image(output, negative, input, options);
}

}  // namespace

TEST_CASE("pictures of many sizes") { for_each_size(invert); }

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { invert(typical_size); });
#ifdef WORKBOOK_CPU_DEVICE
  require_parallel_work(invert);
#endif
}

TEST_CASE("more than 1,024 blocks") { require_grid_comes_first(invert); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("the launch has two dimensions") {
  trial("", [] {
    invert(typical_size);
    require(!cpu_device::counts().launches.empty(), "No kernel was launched.");
    const cpu_device::Launch& launch = cpu_device::counts().launches.back();
    const unsigned across = launch.grid.x * launch.block.x;
    const unsigned down = launch.grid.y * launch.block.y;
    require(across > 1 && down > 1,
            fmt::format("The picture is right, but the launch is {}x{} threads. This exercise "
                        "wants a dim3 grid with an x and a y.",
                        across, down));
  });
}

TEST_CASE("a launch that is refused") {
  require_launch_is_checked([] {
    const auto src = Image::packed(test_image(typical_size, 3));
    const auto dst = Image::packed(poisoned_image<std::uint8_t>(typical_size, 3));
    exercise::invert_picture(src.data(), dst.data(), typical_size.width, typical_size.height);
  });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::balloons, 3);
  const auto src = Image::packed(before);
  const auto dst = Image::packed(poisoned_image<std::uint8_t>(scene_size, 3));
  exercise::invert_picture(src.data(), dst.data(), before.width, before.height);
  show("before", before);
  show("the negative", dst.download());
}
