#include <algorithm>
#include <harness/opencl.hpp>
#include <harness/picture.hpp>
#include <harness/work_items.hpp>
#include <img/files.hpp>

#include "pixel_pointers.hpp"

namespace exercise {
std::size_t bmp_pitch_bytes(int width);
void unpack_bmp_rows(const ocl::Session& session, const std::uint8_t* rows, int width,
                     int header_height, std::uint8_t* rgb);
}  // namespace exercise

using namespace harness;

namespace {

constexpr std::size_t header_bytes = 54;
enum class Stored { bottom_up, top_down };

std::string pitch_advice(std::size_t width, std::size_t pitch_bytes) {
  const std::size_t row_bytes = 3 * width;
  if (pitch_bytes == row_bytes) return "That is the row without its padding.";
  if (pitch_bytes == row_bytes + row_bytes % 4) {
    return "The remainder is how far the row goes past a multiple of 4. The padding is what it "
           "lacks to reach the next.";
  }
  if (pitch_bytes == row_bytes + 4) return "A row that is a multiple of 4 bytes needs no padding.";
  if (pitch_bytes > row_bytes && pitch_bytes % 12 == 0) {
    return "It is the bytes that are rounded up, not the pixels.";
  }
  return fmt::format("The pixels take {} bytes; round that up to a multiple of 4.", row_bytes);
}

img::Image8 upside_down(const img::Image8& image) {
  img::Image8 turned = image;
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(&image.at(0, y), image.row_bytes(), &turned.at(0, image.height - 1 - y));
  }
  return turned;
}

img::Image8 unpacked(const img::Image8& picture, Stored order) {
  const Size size{picture.width, picture.height};
  auto file = img::encode_bmp(order == Stored::top_down ? upside_down(picture) : picture);
  file.resize(4 * file.size(), padding_byte);  // an answer that reads too far should not crash
  HostImage rgb(poisoned_image<std::uint8_t>(size, 3));
  exercise::unpack_bmp_rows(ocl::open_session(), file.data() + header_bytes, size.width,
                            order == Stored::top_down ? -size.height : size.height, rgb.data());
  return rgb.image();
}

void unpack(Size size, Stored order) {
  const auto picture = test_image(size, 3);
  CompareOptions options;
  options.row_step_advice = "The BMP's rows are a pitch apart, and the result's are packed.";
  require_rgb(unpacked(picture, order), picture, {}, options);
}

}  // namespace

TEST_CASE("the pitch, for each remainder of the width") {
  for (const int width :
       {601, 602, 603, 604, 1, 2, 3, 4, 5, 6, 7, 8, 4095, drawn_int("wide", 9, 30000)}) {
    trial(fmt::format("{} pixels", width), [width] {
      const std::size_t expected = img::encode_bmp({width, 1, 3}).size() - header_bytes;
      const std::size_t actual = exercise::bmp_pitch_bytes(width);
      require_equal(actual, expected, "The pitch", pitch_advice(width, actual));
    });
  }
}

TEST_CASE("bottom row first") {
  for (const int width : {60, 61, 62, 63}) {
    trial(fmt::format("{}x37 pixels", width), [width] { unpack({width, 37}, Stored::bottom_up); });
  }
  for_each_size([](Size size) { unpack(size, Stored::bottom_up); });
}

TEST_CASE("top row first, with a negative height") {
  for_each_size([](Size size) { unpack(size, Stored::top_down); });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { unpack(typical_size, Stored::bottom_up); });
  require_many_work_items([](Size size) { unpack(size, Stored::bottom_up); });
}

TEST_CASE("a buffer that cannot be made") {
  trial("", [] {
    require_failure_thrown("clCreateBuffer", [] { unpack(typical_size, Stored::bottom_up); });
  });
}

PICTURE_OF_PASS {
  const img::Image8 picture = scene(Scene::lighthouse, 3);
  show("the BMP's rows, taken for RGB from the top down",
       red_and_blue_swapped(upside_down(picture)));
  show("after", unpacked(picture, Stored::bottom_up));
}
