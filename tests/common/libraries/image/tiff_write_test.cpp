// What libtiff finds in the files that write() makes.
#include "tiff_maker.hpp"

#include <sys/mman.h>

namespace {

using img::Alpha;
using img::Layout;
using img::Photometric;
using img::SampleType;

template <typename T>
T tag(const Tiff& tiff, std::uint32_t number) {
  T value{};
  REQUIRE(TIFFGetField(tiff.get(), number, &value) == 1);
  return value;
}

Tiff written(const Scratch& scratch, const img::Description& shape,
             const img::WriteOptions& options = {}) {
  img::write(scratch.path("a.tif"), shape, random_bytes(shape.size_bytes(), 1).data(), options);
  return open_with_libtiff(scratch.path("a.tif"), "rc");  // with its strips as they are
}

const img::WriteOptions one_page{std::nullopt, false, false, Layout::planar};

// The photometric, then the extra samples.
std::vector<int> meaning(int channels, SampleType type,
                         Photometric photometric = Photometric::automatic,
                         Alpha alpha = Alpha::none) {
  const Tiff tiff =
      written(Scratch(), {3, 2, channels, type, Layout::planar, photometric, alpha}, one_page);
  std::uint16_t count = 0;
  const std::uint16_t* extras = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &extras);
  std::vector<int> found{tag<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC)};
  for (int i = 0; i < count; ++i) found.push_back(extras[i]);
  return found;
}

}  // namespace

TEST_CASE("in one page, every channel beyond the photometric's is declared as an extra sample") {
  constexpr int grey = PHOTOMETRIC_MINISBLACK;
  constexpr int rgb = PHOTOMETRIC_RGB;
  constexpr SampleType byte = SampleType::uint8;
  CHECK(meaning(1, byte) == std::vector{grey});
  CHECK(meaning(2, byte) == std::vector{grey, 0});
  CHECK(meaning(3, SampleType::uint16) == std::vector{rgb});
  CHECK(meaning(3, SampleType::float32) == std::vector{grey, 0, 0});
  CHECK(meaning(4, byte) == std::vector{grey, 0, 0, 0});
  CHECK(meaning(4, byte, Photometric::automatic, Alpha::straight) ==
        std::vector{rgb, EXTRASAMPLE_UNASSALPHA});
  CHECK(meaning(4, SampleType::uint16) == std::vector{grey, 0, 0, 0});
  CHECK(meaning(24, byte).size() == 24);
  CHECK(meaning(3, byte, Photometric::min_is_black) == std::vector{grey, 0, 0});
  CHECK(meaning(1, byte, Photometric::min_is_white) == std::vector{PHOTOMETRIC_MINISWHITE});
  CHECK(meaning(5, byte, Photometric::cmyk) == std::vector{PHOTOMETRIC_SEPARATED, 0});
  CHECK(meaning(5, byte, Photometric::rgb, Alpha::premultiplied) ==
        std::vector{rgb, EXTRASAMPLE_ASSOCALPHA, 0});
  CHECK_THROWS_AS(meaning(2, byte, Photometric::rgb), std::invalid_argument);
  CHECK_THROWS_AS(meaning(3, byte, Photometric::rgb, Alpha::straight), std::invalid_argument);
  CHECK_THROWS_AS(meaning(65536, byte), std::invalid_argument);
}

TEST_CASE("a TIFF states its sample format, planes, resolution and orientation") {
  const Scratch scratch;
  img::Description shape{3, 2, 5, SampleType::int16, Layout::planar};
  shape.resolution = img::Resolution{300, 150.5, img::Resolution::Unit::inch};
  shape.orientation = 6;
  const Tiff tiff = written(scratch, shape, one_page);
  CHECK(tag<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT);
  CHECK(tag<std::uint16_t>(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_NONE);
  CHECK(tag<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE);
  CHECK(tag<std::uint16_t>(tiff, TIFFTAG_RESOLUTIONUNIT) == RESUNIT_INCH);
  CHECK(tag<std::uint16_t>(tiff, TIFFTAG_ORIENTATION) == 6);
  CHECK(tag<float>(tiff, TIFFTAG_XRESOLUTION) == 300);
  CHECK(tag<float>(tiff, TIFFTAG_YRESOLUTION) == 150.5);
  CHECK(sys::read_file(scratch.path("a.tif")).at(2) == TIFF_VERSION_CLASSIC);

  const Tiff other = written(scratch, shape, {std::nullopt, false, true, Layout::interleaved});
  CHECK(tag<std::uint16_t>(other, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG);
  CHECK(sys::read_file(scratch.path("a.tif")).at(2) == TIFF_VERSION_BIG);
}

TEST_CASE("in ImageJ's style, the pages' samples lie in one piece, as ImageJ expects") {
  const Scratch scratch;
  // Pages of an odd length, and long enough to be written in several parts.
  img::Description shape{701, 401, 6, SampleType::uint8, Layout::planar};
  shape.depth = 3;
  shape.resolution = img::Resolution{25000, 25000, img::Resolution::Unit::centimetre};
  const Tiff tiff = written(scratch, shape, {std::nullopt, true});
  CHECK(std::string(tag<const char*>(tiff, TIFFTAG_IMAGEDESCRIPTION)) ==
        "ImageJ=1.11a\nimages=6\nchannels=2\nslices=3\nhyperstack=true\nmode=grayscale\nunit="
        "micron\n");
  CHECK(tag<float>(tiff, TIFFTAG_XRESOLUTION) == 2.5);
  CHECK(TIFFNumberOfDirectories(tiff.get()) == 6);
  const std::string rest =
      sys::read_file(scratch.path("a.tif")).substr(TIFFGetStrileOffset(tiff.get(), 0));
  CHECK((File(rest.begin(), rest.end()) == random_bytes(shape.size_bytes(), 1)));

  shape.sample_type = SampleType::float64;
  CHECK_THROWS_AS(written(scratch, shape, {std::nullopt, true}), std::invalid_argument);
}

TEST_CASE(
    "a TIFF keeps the style of its source, and a new one has ImageJ's unless it has colours") {
  using img::TiffStyle;
  const Scratch scratch;
  const auto style = [&](const img::Description& shape, const img::WriteOptions& options = {},
                         const char* name = "a.tif") {
    img::write(scratch.path(name), shape, File(shape.size_bytes()).data(), options);
    return img::Reader(scratch.path(name)).description().metadata.tiff_style;
  };
  img::Description stains{3, 2, 4, SampleType::uint8};
  CHECK(style(stains) == TiffStyle::imagej);
  CHECK(style(stains, {}, "a.OME.tiff") == TiffStyle::ome);
  CHECK(style(stains, one_page) == TiffStyle::planar_page);
  CHECK(style({3, 2, 3, SampleType::uint8}) == std::nullopt);
  CHECK(style({3, 2, 4, SampleType::float64}) == TiffStyle::planar_page);
  img::Description rgb{3, 2, 3, SampleType::float32, Layout::planar, Photometric::rgb};
  CHECK(style(rgb) == std::nullopt);
  rgb.metadata.tiff_style = TiffStyle::imagej;
  CHECK(style(rgb) == TiffStyle::imagej);
  stains.metadata.nodata = 0;
  CHECK(style(stains) == TiffStyle::planar_page);
  for (const TiffStyle source :
       {TiffStyle::interleaved_page, TiffStyle::planar_page, TiffStyle::imagej, TiffStyle::ome}) {
    stains.metadata.tiff_style = source;
    CHECK(style(stains) == source);
    CHECK(style(stains, {std::nullopt, true}) == TiffStyle::imagej);
    CHECK(style(stains, one_page) == TiffStyle::planar_page);
  }
}

TEST_CASE("a page that is added to a stack in one piece is not overlooked") {
  const Scratch scratch;
  const img::Image8 stack = random_image(2, 1, 5);
  img::write(scratch.path(), stack, {img::Format::tiff});
  CHECK(img::read<std::uint8_t>(scratch.path()) == stack);
  make_tiff(scratch, numbered_pages(1, ""), "a");
  CHECK_MENTIONS(failure_of([&] { img::Reader(scratch.path()); }), "has 6 pages");
}

// Hidden, because it takes 4.3 GB of disk and of memory.
TEST_CASE("a picture past 4 GiB comes back, from a BigTIFF or from a file with one directory",
          "[.large]") {
  const Scratch scratch;
  img::WriteOptions options;
  options.imagej = GENERATE(false, true);
  const img::Description shape{40000, 36000, 3, SampleType::uint8, Layout::planar};
  const std::size_t size = shape.size_bytes();
  constexpr std::size_t step = 1000003;
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(memory != MAP_FAILED);
  auto* samples = static_cast<std::uint8_t*>(memory);
  for (std::size_t i = 0; i < size; i += step) samples[i] = 1 + i % 251;
  img::write(scratch.path("a.tif"), shape, samples, options);
  CHECK(std::filesystem::file_size(scratch.path("a.tif")) > std::uint64_t{4} << 30);

  std::memset(samples, 255, size);
  img::Reader(scratch.path("a.tif")).read(samples, size, Layout::interleaved);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < size; i += step) {
    const std::uint8_t* sample = samples + i % (size / 3) * 3 + i / (size / 3);
    wrong += sample[0] != 1 + i % 251 || sample[3] != 0;
  }
  CHECK(wrong == 0);
  munmap(memory, size);
}
