#include <harness/picture.hpp>

#include "tiff_files.hpp"

namespace exercise {
void read_interleaved(TIFF* tiff, const TiffInfo& info, std::uint8_t* pixels);
}

using namespace harness;
using namespace tiff_files;

namespace {

template <typename T>
std::string likely_cause(const img::Image<T>& actual, const img::Image<T>& image, bool planar) {
  if (!planar) return "This file is interleaved: its strips hold whole pixels.";
  if (actual == in_planar_order(image)) {
    return "The planes were laid end to end: all of channel 0, then all of channel 1. Look at "
           "info.planar, and give each sample its place in its own pixel.";
  }
  const Size size{image.width, image.height};
  if (cut(actual, 0, 0, size, 1, 1) == cut(image, 0, 0, size, 0, 1)) {
    return "Every channel is a copy of plane 0. Strips are numbered straight through the planes.";
  }
  return fmt::format("A sample of this file is {} byte{}, and a pixel is {}.", sizeof(T),
                     sizeof(T) == 1 ? "" : "s", sizeof(T) * image.channels);
}

template <typename T = std::uint8_t>
void read_whole(Size size, int channels, const Storage& storage) {
  const auto image = test_image<T>(size, channels);
  const OpenFile file = make_tiff(image, storage);
  HostImage<T> pixels(poisoned_image<T>(size, channels));
  require_no_complaint(
      [&] { exercise::read_interleaved(file.tiff.get(), file.info, bytes(pixels.data())); },
      storage.compression == COMPRESSION_NONE
          ? "Does the file have that strip, or that plane?"
          : "A compressed strip can be decoded only from its first row. Are you hopping between "
            "planes row by row? Read whole strips, or finish one plane before the next.");
  const auto actual = pixels.image();
  if (actual != image) fail_at_end(likely_cause(actual, image, storage.planar));
  require_image(actual, image);
}

}  // namespace

TEST_CASE("separate planes") {
  trial("8-bit RGB, where each plane ends in a short strip", [] {
    read_whole(typical_size, 3, {COMPRESSION_NONE, 8, true});
  });
  for_each_size([](Size size) { read_whole(size, 2, {COMPRESSION_NONE, 5, true}); });
}

TEST_CASE("samples wider than a byte") {
  trial("24 planes of 16 bits", [] {
    read_whole<std::uint16_t>(typical_size, 24, {COMPRESSION_NONE, 8, true});
  });
  trial("big-endian floats", [] {
    read_whole<float>(typical_size, 5, {COMPRESSION_NONE, 3, true, {0, 0}, true});
  });
  with_drawn_shape([](Size size, int channels) {
    read_whole<std::uint16_t>(size, channels, {COMPRESSION_NONE, random_int(2, 7), true});
  });
}

TEST_CASE("compressed planes") {
  trial("LZW", [] { read_whole(typical_size, 3, {COMPRESSION_LZW, 8, true}); });
  trial("one strip to a plane, and no RowsPerStrip tag, whose default is 2^32 - 1", [] {
    read_whole<float>(typical_size, 4, {COMPRESSION_ADOBE_DEFLATE, 0, true});
  });
}

TEST_CASE("interleaved files still work") {
  trial("8-bit RGB", [] { read_whole(typical_size, 3, {}); });
  trial("16-bit, LZW", [] { read_whole<std::uint16_t>(typical_size, 7, {COMPRESSION_LZW}); });
}

TEST_CASE("a damaged plane") {
  trial("", [] {
    Storage storage{COMPRESSION_ADOBE_DEFLATE, 8, true};
    storage.damaged = [](int, int top, int plane) { return top == 16 && plane == 1; };
    const OpenFile file = make_tiff(test_image(typical_size, 3), storage);
    HostImage<std::uint8_t> pixels(poisoned_image<std::uint8_t>(typical_size, 3));
    require_damage_is_reported(
        [&] { exercise::read_interleaved(file.tiff.get(), file.info, pixels.data()); });
  });
}

PICTURE_OF_PASS {
  const img::Image8 picture = scene(Scene::balloons, 3);
  const OpenFile file = make_tiff(picture, {COMPRESSION_LZW, 8, true});
  HostImage pixels(poisoned_image<std::uint8_t>(scene_size, 3));
  exercise::read_interleaved(file.tiff.get(), file.info, pixels.data());
  show("the file's planes, taken for interleaved pixels", in_planar_order(picture));
  show("after", pixels.image());
}
