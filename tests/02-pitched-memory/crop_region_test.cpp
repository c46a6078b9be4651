#include <algorithm>
#include <harness/cuda.hpp>
#include <harness/picture.hpp>

namespace exercise {
void crop(const std::uint16_t* src, std::size_t src_pitch_bytes, std::uint16_t* dst,
          std::size_t dst_pitch_bytes, int left, int top, int width, int height, int channels);
}

using namespace harness;
using Sample = std::uint16_t;

namespace {

void crop(Size whole, int left, int top, Size part, int channels) {
  const auto input = test_image<Sample>(whole, channels);
  img::Image<Sample> expected(part.width, part.height, channels);
  for (int y = 0; y < part.height; ++y) {
    std::copy_n(&input.at(left, top + y), part.width * channels, &expected.at(0, y));
  }
  const auto src = DeviceImage<Sample>::pitched(input, 512);
  const auto dst = DeviceImage<Sample>::pitched(poisoned_image<Sample>(part, channels));
  exercise::crop(src.data(), src.pitch_bytes(), dst.data(), dst.pitch_bytes(), left, top,
                 part.width, part.height, channels);
  CompareOptions options;
  options.row_step_advice = "The rectangle's rows are as far apart as the whole image's.";
  require_image(dst.download(), expected, input, options);
#ifdef WORKBOOK_CPU_DEVICE
  if (cpu_device::calls("cudaMemcpy3D") != 1) {
    require_call("cudaMemcpy2D", "This exercise needs neither a kernel nor a loop.");
  }
  require(cpu_device::counts().bytes_to_host == 0,
          "The pixels went by way of the host. Copy from device to device.");
#endif
}

}  // namespace

TEST_CASE("from the top left corner") {
  trial("", [] { crop({90, 50}, 0, 0, typical_size, 3); });
}

TEST_CASE("from the left edge") {
  trial("2 rows down", [] { crop({90, 50}, 0, 2, typical_size, 3); });
}

TEST_CASE("from the top edge") {
  trial("2 pixels in", [] { crop({90, 50}, 2, 0, typical_size, 1); });
}

TEST_CASE("from the bottom right corner") {
  for_each_size([](Size size) {
    const int left = random_int(1, 9);
    const int top = random_int(10, 19);
    crop({left + size.width, top + size.height}, left, top, size, random_int(2, 5));
  });
}

PICTURE_OF_PASS {
  constexpr Size part{135, 101};
  const auto before = scene<Sample>(Scene::lighthouse, 3);
  const auto src = DeviceImage<Sample>::pitched(before);
  const auto dst = DeviceImage<Sample>::pitched(poisoned_image<Sample>(part, 3));
  exercise::crop(src.data(), src.pitch_bytes(), dst.data(), dst.pitch_bytes(), 40, 15, part.width,
                 part.height, 3);
  show("before", before);
  show("135x101 pixels from (40, 15)", dst.download());
}
