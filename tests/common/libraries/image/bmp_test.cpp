#include "support.hpp"

#include <harness/catch.hpp>

namespace {

enum Compression { none, rle8, rle4, bit_fields, jpeg, png, alpha_bit_fields };

File numbers(int bytes_each, std::initializer_list<std::int64_t> values) {
  File file;
  for (const std::uint64_t value : values) {
    for (int i = 0; i < bytes_each; ++i) file.push_back(value >> 8 * i);
  }
  return file;
}

// A BMP put together field by field, independently of the encoder.
struct Bmp {
  int width, height, bits;
  File pixels{};
  int compression = none;
  File palette{};
  File masks{};
  int header_bytes = 40;

  File file() const {
    File header = numbers(4, {header_bytes});
    if (header_bytes == 12) {
      header = header + numbers(2, {width, height, 1, bits});
    } else {
      header = header + numbers(4, {width, height}) + numbers(2, {1, bits}) +
               numbers(4, {compression, 0, 0, 0, 0, 0}) + masks;
      header.resize(std::max<std::size_t>(header.size(), header_bytes));
    }
    const std::int64_t offset = 14 + header.size() + palette.size();
    return File{'B', 'M'} + numbers(4, {0, 0, offset}) + header + palette + pixels;
  }

  img::Image8 decoded() const { return img::decode_bmp(file()); }
};

// Entry i is red 10 + i, green 20 + i, blue 30 + i.
File palette(int entries, int entry_bytes = 4) {
  File table;
  for (int i = 0; i < entries; ++i) {
    table = table + numbers(entry_bytes, {0x0a141e + 0x010101 * i});
  }
  return table;
}

// Top row first; -1 stands for black.
img::Image8 from_indices(int width, const std::vector<int>& indices) {
  File samples;
  for (const int i : indices) samples = samples + numbers(3, {i < 0 ? 0 : 0x1e140a + 0x010101 * i});
  return image_of(width, indices.size() / width, 3, samples);
}

// Between them they use a run, a padded literal, a row's end, a jump and the picture's end.
Bmp rle8_example() {
  return {5, 3, 8, {2, 1, 0, 3, 2, 3, 0, 0, 0, 0, 0, 2, 3, 1, 1, 2, 0, 1}, rle8, palette(4)};
}
Bmp rle4_example() {
  return {5, 2, 4, {5, 0x12, 0, 0, 0, 5, 0x32, 0x10, 0x30, 0, 0, 1}, rle4, palette(4)};
}

File patched(File file, std::size_t offset, std::uint8_t value) {
  file.at(offset) = value;
  return file;
}

}  // namespace

TEST_CASE("a BMP is written bottom-up as padded BGR rows after a 54-byte header") {
  const File header = File{'B', 'M'} + numbers(4, {62, 0, 54, 40, 1, 2}) + numbers(2, {1, 24}) +
                      numbers(4, {0, 8, 2835, 2835, 0, 0});
  CHECK(img::encode_bmp(image_of(1, 2, 3, {1, 2, 3, 4, 5, 6})) ==
        header + File{6, 5, 4, 0, 3, 2, 1, 0});
}

TEST_CASE("a BMP survives a round trip with every amount of row padding") {
  const int width = GENERATE(1, 2, 3, 4, 61, 62, 63, 64);
  const int height = GENERATE(1, 2, 19);
  CAPTURE(width, height);
  const img::Image8 image = random_image(width, height, 3);
  const File file = img::encode_bmp(image);
  CHECK(file.size() == 54 + (image.row_bytes() + width % 4) * height);
  CHECK(img::decode_bmp(file) == image);
}

TEST_CASE("BMP palettes are read at every depth") {
  CHECK(Bmp{9, 1, 1, {0b10110000, 0b10000000, 0, 0}, none, palette(2)}.decoded() ==
        from_indices(9, {1, 0, 1, 1, 0, 0, 0, 0, 1}));
  CHECK(Bmp{3, 1, 2, {0b11011000, 0, 0, 0}, none, palette(4)}.decoded() ==
        from_indices(3, {3, 1, 2}));
  CHECK(Bmp{3, 1, 4, {0xf1, 0x20, 0, 0}, none, palette(16)}.decoded() ==
        from_indices(3, {15, 1, 2}));
  CHECK(Bmp{2, 1, 8, {199, 1, 0, 0}, none, palette(200)}.decoded() == from_indices(2, {199, 1}));
}

TEST_CASE("every generation of BMP header is read, and a negative height means top-down") {
  const int header_bytes = GENERATE(12, 40, 52, 56, 64, 108, 124);
  CAPTURE(header_bytes);
  const bool core = header_bytes == 12;
  Bmp bmp{2, 2, 8, {0, 1, 0, 0, 2, 3, 0, 0}, none, palette(4, core ? 3 : 4), {}, header_bytes};
  CHECK(bmp.decoded() == from_indices(2, {2, 3, 0, 1}));
  bmp.height = -2;
  if (!core) CHECK(bmp.decoded() == from_indices(2, {0, 1, 2, 3}));
}

TEST_CASE("run-length coded BMPs are read") {
  CHECK(rle8_example().decoded() ==
        from_indices(5, {-1, -1, -1, 2, -1, -1, -1, -1, -1, -1, 1, 1, 2, 3, 0}));
  CHECK(rle4_example().decoded() == from_indices(5, {3, 2, 1, 0, 3, 1, 2, 1, 2, 1}));
  INFO("a run that goes on into the row's padding");
  CHECK(Bmp{3, 1, 8, {4, 1, 0, 0, 0, 1}, rle8, palette(2)}.decoded() == from_indices(3, {1, 1, 1}));
}

TEST_CASE("BMP bit fields are scaled to the full range") {
  CHECK(Bmp{2, 1, 16, numbers(2, {0x7c00, 0x021f})}.decoded().samples ==
        File{255, 0, 0, 0, 132, 255});
  CHECK(Bmp{1, 1, 32, {1, 2, 3, 4}}.decoded().samples == File{3, 2, 1});

  const int header_bytes = GENERATE(40, 52, 108, 124);
  CAPTURE(header_bytes);
  const auto decode = [&](int bits, std::int64_t pixel, const File& masks) {
    return Bmp{1, 1, bits, numbers(4, {pixel}), bit_fields, {}, masks, header_bytes}.decoded();
  };
  CHECK(decode(16, 0xfc01, numbers(4, {0xf800, 0x07e0, 0x001f})).samples == File{255, 130, 8});
  CHECK(decode(32, 0xffe00000, numbers(4, {0xffc00000, 0x3ff000, 0xffc})).samples ==
        File{255, 128, 0});
}

TEST_CASE("a BMP's alpha is kept by the decoder and laid over white by read_rgb") {
  const File masks = numbers(4, {0xff, 0xff00, 0xff0000, 0xff000000});
  const File pixels{1, 2, 3, 255, 1, 2, 3, 0};
  for (const Bmp& bmp : {Bmp{2, 1, 32, pixels, bit_fields, {}, masks, 124},
                         Bmp{2, 1, 32, pixels, alpha_bit_fields, {}, masks, 40}}) {
    CHECK(bmp.decoded() == image_of(2, 1, 4, pixels));
    CHECK(Scratch().read_rgb(bmp.file()).samples == File{1, 2, 3, 255, 255, 255});
  }
}

TEST_CASE("a BMP cut at any length is refused") {
  const File masks = numbers(4, {0xf800, 0x07e0, 0x001f});
  for (const File& whole :
       {img::encode_bmp(random_image(5, 3, 3)), rle8_example().file(), rle4_example().file(),
        Bmp{2, 2, 1, File(8), none, palette(2, 3), {}, 12}.file(),
        Bmp{2, 2, 16, File(8), bit_fields, {}, masks}.file(),
        Bmp{2, 2, 16, File(8), bit_fields, {}, masks, 124}.file()}) {
    REQUIRE(failure_of([&] { img::decode_bmp(whole); }).empty());
    for (std::size_t length = 2; length < whole.size(); ++length) {
      CAPTURE(whole.size(), length);
      const File part(whole.begin(), whole.begin() + length);
      CHECK(failure_of([&] { img::decode_bmp(part); }) == "the file is cut short");
    }
  }
}

TEST_CASE("a BMP that cannot be read is refused with the cause") {
  const File plain = Bmp{1, 1, 24, File(4)}.file();
  const auto with_masks = [](std::initializer_list<std::int64_t> masks) {
    return Bmp{1, 1, 16, File(4), bit_fields, {}, numbers(4, masks)}.file();
  };
  const std::pair<File, const char*> cases[] = {
      {{}, "not a BMP"},
      {patched(plain, 0, 'X'), "not a BMP"},
      {patched(plain, 14, 41), "header of 41 bytes"},
      {patched(plain, 10, 53), "overlap its header"},
      {patched(plain, 13, 255), "cut short"},
      {Bmp{0, 1, 24}.file(), "0 x 1 pixels"},
      {Bmp{1, 0, 24}.file(), "1 x 0 pixels"},
      {Bmp{-1, 1, 24}.file(), "-1 x 1 pixels"},
      {Bmp{1, INT32_MIN, 24}.file(), "no side may be longer"},
      {Bmp{80000, 80000, 24}.file(), "limit of 17179869184 bytes"},
      {Bmp{16384, 16384, 24}.file(), "cut short"},
      {Bmp{1, 1, 7}.file(), "7 bits"},
      {Bmp{1, 1, 0, {}, jpeg}.file(), "JPEG inside"},
      {Bmp{1, 1, 0, {}, png}.file(), "PNG inside"},
      {Bmp{1, 1, 24, {}, rle8}.file(), "compression 1 at 24 bits"},
      {Bmp{1, 1, 8, {}, 99}.file(), "compression 99"},
      {with_masks({0b101, 0xf0, 0xf00}), "colour mask"},
      {with_masks({0xf, 0xf0, 0x1f000}), "colour mask"},
      {with_masks({0, 0, 0}), "empty colour masks"},
      {Bmp{1, 1, 8, File(4)}.file(), "no palette"},
      {Bmp{1, 1, 8, {2, 0, 0, 0}, none, palette(2)}.file(), "not in its palette"},
      {Bmp{1, 1, 8, {0, 0, 1, 0, 0, 1}, rle8, palette(2)}.file(), "leave the picture"},
      {Bmp{1, 1, 8, {0, 2, 0, 9, 0, 1}, rle8, palette(2)}.file(), "leave the picture"},
  };
  for (const auto& refused : cases) {
    const std::string message = failure_of([&] { img::decode_bmp(refused.first); });
    CAPTURE(message, refused.second);
    CHECK(sys::contains(message, refused.second));
  }
}
