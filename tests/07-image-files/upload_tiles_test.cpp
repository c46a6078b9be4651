#include <harness/picture.hpp>

#include "tiff_files.hpp"

namespace exercise {
void upload_tiles(TIFF* tiff, const TiffInfo& info, std::uint8_t* dst, std::size_t dst_pitch_bytes);
}

using namespace harness;
using namespace tiff_files;

namespace {

template <typename T = std::uint8_t>
void upload(Size size, int channels, Size tile, int compression = COMPRESSION_NONE) {
  const auto image = test_image<T>(size, channels);
  const OpenFile file = make_tiff(image, {compression, 0, false, tile});
  const auto dst = DeviceImage<T>::pitched(poisoned_image<T>(size, channels));
  require_no_complaint(
      [&] {
        exercise::upload_tiles(file.tiff.get(), file.info, bytes(dst.data()), dst.pitch_bytes());
      },
      "A tiled file is read with TIFFReadTile, which takes the x and y of a pixel in the image.");
  const auto actual = dst.download();
  const Size whole{size.width - size.width % tile.width, size.height - size.height % tile.height};
  if (actual != image && whole.width > 0 && whole.height > 0 &&
      cut(actual, 0, 0, whole, 0, channels) == cut(image, 0, 0, whole, 0, channels)) {
    fail_at_end(
        "The whole tiles are right, and those at the edge are not. An edge tile is stored at full "
        "size: less of it is copied, but its rows are still a whole tile's width apart.");
  }
  if (size.width >= 2 * tile.width && size.height >= tile.height &&
      cut(actual, tile.width, 0, tile, 0, channels) == cut(image, 0, 0, tile, 0, channels)) {
    fail_at_end("The second tile is the first again. TIFFReadTile takes x and y in pixels.");
  }
  require_image(actual, image);
}

}  // namespace

TEST_CASE("whole tiles") {
  trial("64x48 pixels in tiles of 16x16", [] { upload({64, 48}, 3, {16, 16}); });
  trial("96x48 pixels in tiles of 32x16", [] { upload({96, 48}, 3, {32, 16}); });
}

TEST_CASE("tiles that overhang") {
  trial("on the right", [] { upload({61, 32}, 3, {16, 16}); });
  trial("at the bottom", [] { upload({64, 37}, 3, {16, 16}); });
  trial("one tile larger than the image", [] { upload(typical_size, 3, {128, 64}); });
  for_each_size([](Size size) { upload(size, 1, {16, 32}); });
}

TEST_CASE("compressed tiles of wider samples") {
  trial("24 channels of 16 bits", [] {
    upload<std::uint16_t>(typical_size, 24, {32, 16}, COMPRESSION_LZW);
  });
  trial("floats", [] { upload<float>(typical_size, 2, {48, 16}, COMPRESSION_ADOBE_DEFLATE); });
  with_drawn_shape([](Size size, int channels) {
    upload<std::uint16_t>(size, channels, {16 * random_int(1, 3), 16 * random_int(1, 3)},
                          COMPRESSION_LZW);
  });
}

TEST_CASE("a damaged tile") {
  trial("", [] {
    Storage storage{COMPRESSION_ADOBE_DEFLATE, 0, false, {16, 16}};
    storage.damaged = [](int left, int top, int) { return left == 32 && top == 16; };
    const OpenFile file = make_tiff(test_image(typical_size, 3), storage);
    const auto dst =
        DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>(typical_size, 3));
    require_damage_is_reported(
        [&] { exercise::upload_tiles(file.tiff.get(), file.info, dst.data(), dst.pitch_bytes()); });
  });
}

PICTURE_OF_PASS {
  constexpr Size tile{96, 96};
  const img::Image8 picture = scene(Scene::marbles, 3);
  const OpenFile file = make_tiff(picture, {COMPRESSION_NONE, 0, false, tile});
  const auto dst = DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>(scene_size, 3));
  exercise::upload_tiles(file.tiff.get(), file.info, dst.data(), dst.pitch_bytes());
  std::vector<img::Image8> tiles;
  for (int top = 0; top < picture.height; top += tile.height) {
    for (int left = 0; left < picture.width; left += tile.width) {
      tiles.push_back(cut(picture, left, top, tile, 0, 3));
    }
  }
  show("the file's tiles", tiles);
  show("the image on the device", dst.download());
}
