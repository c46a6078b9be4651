// Single pages, in every way that a TIFF can store them.
#include "tiff_maker.hpp"

#include <cmath>

namespace {

using img::Layout;

int sample_format_of(img::SampleType type) {
  const char kind = img::name_of(type)[0];
  return kind == 'f' ? SAMPLEFORMAT_IEEEFP : kind == 'i' ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

File read_page(const Page& page, const char* mode = "w") {
  const Scratch scratch;
  return samples_of(img::Reader(make_tiff(scratch, {page}, mode)));
}

File shown(const Page& page) { return img::read_rgb(make_tiff(Scratch(), {page})).samples; }

std::string refusal_of(const Page& page) {
  return failure_of([&] { read_page(page); });
}

}  // namespace

TEST_CASE("a TIFF is read exactly, whatever its type, blocks, planes, compression and byte order") {
  const Scratch scratch;
  for (unsigned seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
    constexpr int channel_counts[] = {1, 2, 3, 4, 5, 24, 300};
    constexpr int compressions[] = {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_PACKBITS,
                                    COMPRESSION_ADOBE_DEFLATE};
    constexpr const char* modes[] = {"wl", "wb", "wl8", "wb8"};
    img::Description shape{1, 1, any(channel_counts), any(img::sample_types)};
    shape.width += random() % (shape.channels > 24 ? 3 : 50);
    shape.height += random() % 35;
    shape.layout = random() % 2 ? Layout::planar : Layout::interleaved;

    Page page{shape.width, shape.height, shape.channels,
              static_cast<int>(8 * img::bytes_of(shape.sample_type)),
              random_bytes(shape.size_bytes(), seed)};
    page.sample_format = sample_format_of(shape.sample_type);
    page.compression = any(compressions);
    page.separate = shape.layout == Layout::planar;
    page.strip_rows = 1 + random() % 40;
    page.tile_width = random() % 3 * 16;
    CAPTURE(seed);
    const std::string path = make_tiff(scratch, {page}, any(modes));

    const img::Description found = img::Reader(path).description();
    CHECK(std::tie(found.width, found.height, found.channels) ==
          std::tie(shape.width, shape.height, shape.channels));
    CHECK(found.sample_type == shape.sample_type);
    CHECK(found.layout == (shape.channels == 1 ? Layout::planar : shape.layout));
    for (const Layout layout : {Layout::interleaved, Layout::planar}) {
      CHECK((samples_of(img::Reader(path), layout) == in_layout(shape, page.stored, layout)));
    }
    check_random_part(path, shape, page.stored, random);
  }
}

TEST_CASE("one bit becomes 0 and 255, and other depths that are not a type's keep their values") {
  Page bilevel{17, 2, 1, 1, {0x80, 0, 0x80, 0x40, 0, 0}};
  bilevel.tile_width = GENERATE(0, 16);
  File expected(34);
  expected[0] = expected[16] = expected[18] = 255;
  CHECK(read_page(bilevel) == expected);
  CHECK(read_page({3, 1, 1, 2, {0b11011000}}) == File{3, 1, 2});
  CHECK(read_page({3, 1, 1, 4, {0xf1, 0x20}}) == File{15, 1, 2});
  CHECK(read_page({2, 1, 1, 12, {0xab, 0xc1, 0x23}}) == bytes_of<std::uint16_t>({0xabc, 0x123}));
  CHECK(read_page({4, 1, 1, 16, bytes_of<std::uint16_t>({0x3c00, 0xc100, 1, 0x7c00}),
                   PHOTOMETRIC_MINISBLACK, SAMPLEFORMAT_IEEEFP},
                  "wb") == bytes_of<float>({1, -2.5, 0x1p-24, HUGE_VALF}));
}

TEST_CASE("min-is-white changes no sample of more than one bit, and is shown inverted") {
  constexpr int white = PHOTOMETRIC_MINISWHITE;
  CHECK(read_page({2, 1, 1, 1, {0x80}, white}) == File{0, 255});
  CHECK(read_page({2, 1, 2, 8, {1, 2, 3, 4}, white}) == File{1, 2, 3, 4});
  CHECK(read_page({1, 1, 1, 12, {0, 0x10}, white}) == bytes_of<std::uint16_t>({1}));
  CHECK(read_page({1, 1, 1, 16, bytes_of<std::uint16_t>({470}), white}) ==
        bytes_of<std::uint16_t>({470}));
  CHECK(shown({2, 1, 1, 8, {0, 55}, white}) == File{255, 255, 255, 200, 200, 200});
  CHECK(shown({2, 1, 1, 4, {0x0e}, white}) == File{255, 255, 255, 17, 17, 17});
  CHECK(shown({2, 1, 1, 4, {0x0e}}) == File{0, 0, 0, 238, 238, 238});
  CHECK(shown({1, 1, 3, 4, {0xf1, 0x20}, PHOTOMETRIC_RGB}) == File{255, 17, 34});
}

TEST_CASE(
    "a palette gives its indices and is shown in colour, whether its entries fill 16 bits or 8") {
  const int scale = GENERATE(257, 1);
  Page page{3, 1, 1, 2, {0b11000100}, PHOTOMETRIC_PALETTE};
  page.more_tags = [&](TIFF* tiff) {
    std::uint16_t tables[3][4];
    for (int i = 0; i < 12; ++i) tables[i / 4][i % 4] = 20 * i * scale;
    TIFFSetField(tiff, TIFFTAG_COLORMAP, tables[0], tables[1], tables[2]);
  };
  CHECK(read_page(page) == File{3, 0, 1});
  CHECK(shown(page) == File{60, 140, 220, 0, 80, 160, 20, 100, 180});
}

TEST_CASE("Lab keeps its samples, and is shown in its true colours") {
  // White, black, and the red and the blue of sRGB: L*a*b* 54.3, 80.8, 69.9 and 29.6, 68.3, -112.
  const File stored{255, 0, 0, 0, 0, 0, 138, 81, 70, 75, 68, 256 - 112};
  const File expected{255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 0, 255};
  Page page{4, 1, 3, 8, stored, GENERATE(PHOTOMETRIC_CIELAB, PHOTOMETRIC_ICCLAB)};
  for (std::size_t i = 0; page.photometric == PHOTOMETRIC_ICCLAB && i < stored.size(); ++i) {
    if (i % 3 != 0) page.stored[i] ^= 128;
  }
  CHECK(read_page(page) == page.stored);
  const File rgb = shown(page);
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(std::abs(rgb.at(i) - expected[i]) <= 3);
}

TEST_CASE("YCbCr becomes RGB, inside a JPEG or not") {
  Page jpeg{40, 21, 3, 8, {}, PHOTOMETRIC_YCBCR, SAMPLEFORMAT_UINT, COMPRESSION_JPEG};
  for (int i = 0; i < 40 * 21; ++i) jpeg.stored.insert(jpeg.stored.end(), {200, 100, 30});
  jpeg.strip_rows = 16;
  jpeg.tile_width = GENERATE(0, 32);
  jpeg.more_tags = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB); };
  const File rgb = read_page(jpeg);
  REQUIRE(rgb.size() == jpeg.stored.size());
  // Far from the tiles' padding, which bleeds into its neighbours.
  for (const int pixel : {0, 30, 15 * 40 + 7}) {
    for (int i = 3 * pixel; i < 3 * pixel + 3; ++i) CHECK(std::abs(rgb[i] - jpeg.stored[i]) <= 3);
  }

  Page plain{1, 2, 3, 8, {10, 128, 128, 100, 128, 178}, PHOTOMETRIC_YCBCR};
  plain.more_tags = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1); };
  CHECK(read_page(plain) == File{10, 10, 10, 170, 64, 100});
}

TEST_CASE("samples that no type holds are refused by name") {
  constexpr int grey = PHOTOMETRIC_MINISBLACK;
  CHECK_MENTIONS(refusal_of({1, 1, 1, 24, File(3)}), "uint24 samples");
  CHECK_MENTIONS(refusal_of({1, 1, 1, 24, File(3), grey, SAMPLEFORMAT_INT}), " int24 samples");
  CHECK_MENTIONS(refusal_of({1, 1, 1, 64, File(8), grey, SAMPLEFORMAT_COMPLEXIEEEFP}), "complex");
}

TEST_CASE("a TIFF that declares more than it holds, or than the limit, is refused on opening") {
  const Scratch scratch;
  const int compression = GENERATE(COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE);
  const auto refusal = [&](int side, std::uint64_t max_bytes) {
    Page page{side, side, 1, 8, {}, PHOTOMETRIC_MINISBLACK, SAMPLEFORMAT_UINT, compression};
    page.strip_rows = side;
    {
      const Tiff tiff = open_with_libtiff(scratch.path(), "w");
      page.set_tags(tiff.get());
      REQUIRE(TIFFWriteRawStrip(tiff.get(), 0, File(100).data(), 100) == 100);
    }
    img::ReadOptions options;
    options.max_bytes = max_bytes;
    return failure_of([&] { img::Reader(scratch.path(), options); });
  };
  CHECK(refusal(10, 100).empty());
  CHECK(refusal(10, 99) == "cannot read " + scratch.path() +
                               ": the file declares 10 x 10 pixels of 1 x uint8, more than the "
                               "limit of 99 bytes; `max_bytes=N` sets another");
  CHECK_MENTIONS(refusal(200000, img::default_max_bytes), "limit of 17179869184 bytes");
  CHECK_MENTIONS(refusal(100000, img::default_max_bytes),
                 compression == COMPRESSION_NONE ? "cut short" : "too little data");
}

TEST_CASE("damage inside compressed data is an error, not made-up samples") {
  Page page{64, 64, 1, 8, random_bytes(4096, 1)};
  page.compression = GENERATE(COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_JPEG);
  page.strip_rows = 64;
  const Scratch scratch;
  std::string file = sys::read_file(make_tiff(scratch, {page}));
  for (int i = 0; i < 200; ++i) file.at(1000 + i) = i % 2 ? '\xd9' : '\xff';
  CHECK_MENTIONS(failure_of([&] { samples_of(img::Reader(scratch.holding(file))); }), "libtiff");
}
