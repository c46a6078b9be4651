#include <algorithm>
#include <harness/device_array.hpp>
#include <numeric>

#include "planes.hpp"

namespace exercise {
void swap_wide(const std::uint8_t* src, std::size_t src_pitch_bytes, std::uint8_t* dst,
               std::size_t dst_pitch_bytes, int width, int height);
}

using namespace harness;
using namespace planes;

namespace {

using Bytes = DeviceImage<std::uint8_t>;

img::Image8 answer_for(const img::Image8& input) {
  const Size size{input.width, input.height};
  const auto src = Bytes::pitched(input);
  const auto dst = Bytes::pitched(poisoned_image<std::uint8_t>(size, 3), 512);
  exercise::swap_wide(src.data(), src.pitch_bytes(), dst.data(), dst.pitch_bytes(), size.width,
                      size.height);
  return dst.download();
}

void swap_pitched(Size size) {
  const auto input = test_image(size, 3);
  require_image(answer_for(input), red_and_blue_swapped(input), input);
}

std::string listed(const img::Image8& image) {
  std::string text;
  for (const int sample : image.samples) text += (text.empty() ? "" : " ") + std::to_string(sample);
  return text;
}

// Where a picture lies in a flat array.
struct Place {
  std::size_t offset_bytes;
  std::size_t pitch_bytes;

  std::vector<std::uint8_t> holding(const img::Image8& image) const {
    std::vector<std::uint8_t> bytes(offset_bytes + pitch_bytes * image.height, padding_byte);
    for (int y = 0; y < image.height; ++y) {
      std::copy_n(&image.at(0, y), image.row_bytes(), &bytes[offset_bytes + y * pitch_bytes]);
    }
    return bytes;
  }
};

void swap_between(Place from, Place to) {
  constexpr Size size{37, 5};
  const auto input = test_image(size, 3);
  const DeviceArray<std::uint8_t> src(from.holding(input));
  const DeviceArray<std::uint8_t> dst(to.holding(poisoned_image<std::uint8_t>(size, 3)));
  exercise::swap_wide(src.data() + from.offset_bytes, from.pitch_bytes,
                      dst.data() + to.offset_bytes, to.pitch_bytes, size.width, size.height);
  require(dst.download() == to.holding(red_and_blue_swapped(input)),
          "The pixels are wrong, or bytes between the rows have changed. Rows that do not start at "
          "a multiple of 4 bytes need the byte-by-byte way.");
}

}  // namespace

// Each byte holds its own number, so that the result shows where each came from.
TEST_CASE("four pixels") {
  trial("", [] {
    img::Image8 input(4, 1, 3);
    std::iota(input.samples.begin(), input.samples.end(), 0);
    const auto src = Bytes::pitched(input);
    const auto dst = Bytes::pitched(poisoned_image<std::uint8_t>({4, 1}, 3));
    exercise::swap_wide(src.data(), src.pitch_bytes(), dst.data(), dst.pitch_bytes(), 4, 1);
    require_equal(listed(dst.download()), listed(red_and_blue_swapped(input)),
                  "The order of bytes 0 to 11",
                  "A selector's rightmost digit picks the first byte.");
  });
}

TEST_CASE("rows of whole words") {
  trial("64x8 pixels", [] { swap_pitched({64, 8}); });
  require_kernel_does_the_work([] { swap_pitched({16, 2}); });
}

TEST_CASE("pixels left over at the end of a row") { for_each_size(swap_pitched); }

TEST_CASE("in place") {
  trial("", [] {
    const auto input = test_image(typical_size, 3);
    const auto image = Bytes::pitched(input);
    exercise::swap_wide(image.data(), image.pitch_bytes(), image.data(), image.pitch_bytes(),
                        input.width, input.height);
    require_image(image.download(), red_and_blue_swapped(input), input);
  });
}

TEST_CASE("rows that start anywhere") {
  trial("a source pitch of 111 bytes", [] { swap_between({0, 111}, {0, 128}); });
  trial("a destination pitch of 114 bytes", [] { swap_between({0, 128}, {0, 114}); });
  trial("a source that starts at byte 3", [] { swap_between({3, 128}, {0, 128}); });
  trial("a destination that starts at byte 6", [] { swap_between({0, 128}, {6, 128}); });
  trial("multiples of 4 but not of 8", [] { swap_between({4, 116}, {12, 124}); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches(swap_pitched);
}

TEST_CASE("wide loads") {
  trial("", [] {
    constexpr std::size_t row_bytes = 3072;
    const auto dst = Bytes::packed(poisoned_image<std::uint8_t>({1024, 2}, 3));
    const auto read = [&](void* src) {
      exercise::swap_wide(static_cast<std::uint8_t*>(src), row_bytes, dst.data(), row_bytes, 1024,
                          2);
    };
    require_wide_loads(4, row_bytes, 2, read,
                       "Four pixels are three words. Load each word into an unsigned, and move the "
                       "bytes about in registers.");
  });
}

// Three words on three lines count 3 times the least, and six count 6 times.
TEST_CASE("a warp touches neighbours") {
  trial("256x16 pixels", [] {
    cpu_device::count_traffic();
    swap_pitched({256, 16});
    const Budget budget =
        sectors_of(std::size_t{3} * 256 * 16, 6,
                   "Do neighbouring threads take neighbouring groups of pixels, and store whole "
                   "words as well as load them?");
    require_load_sectors(budget);
    require_store_sectors(budget);
  });
}
#endif

TEST_CASE("timing") {
  constexpr std::size_t pitch_bytes = std::size_t{3} * timed_size.width;
  report_speed({"8192x8192 RGB pixels", pitch_bytes * timed_size.height}, [](void* src, void* dst) {
    exercise::swap_wide(static_cast<std::uint8_t*>(src), pitch_bytes,
                        static_cast<std::uint8_t*>(dst), pitch_bytes, timed_size.width,
                        timed_size.height);
  });
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::lighthouse, 3);
  show("before", before);
  show("red and blue swapped", answer_for(before));
}
