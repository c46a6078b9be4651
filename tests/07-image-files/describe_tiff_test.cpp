#include "tiff_files.hpp"

namespace exercise {
TiffInfo describe_tiff(TIFF* tiff);
}

using namespace harness;
using namespace tiff_files;

namespace {

const char* name_of(Sample sample) {
  if (sample == Sample::u8) return "u8";
  return sample == Sample::u16 ? "u16" : "f32";
}

template <typename T>
void describe(Size size, int channels, const Storage& storage = {}) {
  const OpenFile file = make_tiff(img::Image<T>(size.width, size.height, channels), storage);
  const char* defaults =
      "This file leaves out tags that have their default value, and TIFFGetField does not find "
      "those. TIFFGetFieldDefaulted does.";
  TiffInfo info;
  try {
    info = exercise::describe_tiff(file.tiff.get());
  } catch (const std::exception& error) {
    const std::string cause = channels == 1 || sizeof(T) < 4 ? std::string(defaults) + "\n" : "";
    fail(fmt::format("A good file was refused: {}\n{}Has each variable the exact type of its tag?",
                     error.what(), cause));
  }
  require_equal(info.width, file.info.width, "The width");
  require_equal(info.height, file.info.height, "The height",
                "TIFF calls it the image's length, and keeps it in 32 bits.");
  require_equal(info.channels, file.info.channels, "The number of channels",
                channels == 1 ? defaults : "TIFF calls it samples per pixel.");
  require_equal(std::string(name_of(info.sample)), name_of(file.info.sample), "The sample");
  require_equal(info.planar, file.info.planar, "`planar`",
                "Compare the tag with PLANARCONFIG_SEPARATE: neither of its values is 0.");
  require_equal(info.tiled, file.info.tiled, "`tiled`", "TIFFIsTiled knows.");
}

void require_refused(int bits, int format, int photometric, const std::string& advice) {
  TiffFile file = open_tiff(input_path, "w");
  set_tags(file.get(), {16, 1, 1}, {});
  TIFFSetField(file.get(), TIFFTAG_BITSPERSAMPLE, bits);
  TIFFSetField(file.get(), TIFFTAG_SAMPLEFORMAT, format);
  TIFFSetField(file.get(), TIFFTAG_PHOTOMETRIC, photometric);
  std::vector<std::uint16_t> greys(256);
  if (photometric == PHOTOMETRIC_PALETTE) {
    TIFFSetField(file.get(), TIFFTAG_COLORMAP, greys.data(), greys.data(), greys.data());
  }
  std::vector<std::uint8_t> row(TIFFScanlineSize(file.get()));
  tiff_check(TIFFWriteScanline(file.get(), row.data(), 0, 0) == 1, "write the test's file");
  file.reset();
  file = open_tiff(input_path, "r");
  require_throws<std::runtime_error>([&] { exercise::describe_tiff(file.get()); },
                                     "This file needs a std::runtime_error. " + advice);
}

}  // namespace

TEST_CASE("size and channels") {
  trial("three floats to a pixel", [] { describe<float>(typical_size, 3); });
  trial("dozens of floats", [] { describe<float>({5, 9}, random_int(20, 60)); });
  trial("very wide", [] { describe<float>({70001, 1}, 2); });
  trial("very high", [] { describe<float>({1, 70001}, 2); });
  with_drawn_shape([](Size size, int channels) { describe<float>(size, channels); });
}

TEST_CASE("tags left at their defaults") {
  trial("8-bit RGB", [] { describe<std::uint8_t>(typical_size, 3); });
  trial("16-bit grey", [] { describe<std::uint16_t>(typical_size, 1); });
}

TEST_CASE("planes and tiles") {
  trial("planes", [] { describe<float>(typical_size, 3, {COMPRESSION_LZW, 8, true}); });
  trial("tiles", [] { describe<float>(typical_size, 3, {COMPRESSION_LZW, 0, false, {32, 16}}); });
  trial("both", [] { describe<float>(typical_size, 5, {COMPRESSION_NONE, 0, true, {16, 16}}); });
}

TEST_CASE("other samples are refused") {
  for (const auto& kind : {std::pair{32, SAMPLEFORMAT_UINT},
                           {16, SAMPLEFORMAT_INT},
                           {16, SAMPLEFORMAT_IEEEFP},
                           {8, SAMPLEFORMAT_INT},
                           {64, SAMPLEFORMAT_IEEEFP},
                           {12, SAMPLEFORMAT_UINT},
                           {1, SAMPLEFORMAT_UINT}}) {
    const char* names[] = {"", "unsigned integers", "signed integers", "floats"};
    trial(fmt::format("{}-bit {}", kind.first, names[kind.second]), [&] {
      require_refused(kind.first, kind.second, PHOTOMETRIC_MINISBLACK,
                      "It takes both the bits and the sample format to tell what a sample is.");
    });
  }
}

TEST_CASE("other photometric types are refused") {
  trial("a palette", [] {
    require_refused(8, SAMPLEFORMAT_UINT, PHOTOMETRIC_PALETTE,
                    "Its samples are places in a table of colours, not brightnesses.");
  });
  trial("white is zero", [] {
    require_refused(8, SAMPLEFORMAT_UINT, PHOTOMETRIC_MINISWHITE, "It would come out a negative.");
  });
}
