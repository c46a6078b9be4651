#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <harness/picture.hpp>

#include "tiff_files.hpp"

namespace exercise {
void write_tiff(const std::string& path, const TiffInfo& info, const std::uint8_t* pixels);
}

using namespace harness;
using namespace tiff_files;

namespace {

constexpr const char* path = "output.tif";

template <typename Value = std::uint16_t>
void require_tag(TIFF* tiff, std::uint32_t tag, std::uint32_t expected, const std::string& name,
                 const std::string& advice = "") {
  Value value = 0;
  require(TIFFGetFieldDefaulted(tiff, tag, &value) == 1, "The file has no " + name + ".");
  require_equal(std::uint32_t{value}, expected, name, advice);
}

void require_tags(TIFF* tiff, const TiffInfo& info) {
  require(TIFFIsTiled(tiff) == 0, "The file is tiled, and should be in strips.");
  require_tag<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH, info.width, "TIFFTAG_IMAGEWIDTH");
  require_tag<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH, info.height, "TIFFTAG_IMAGELENGTH");
  require_tag(tiff, TIFFTAG_SAMPLESPERPIXEL, info.channels, "TIFFTAG_SAMPLESPERPIXEL");
  require_tag(tiff, TIFFTAG_BITSPERSAMPLE, 8 * info.sample_bytes(), "TIFFTAG_BITSPERSAMPLE",
              "It counts the bits of one sample.");
  require_tag(
      tiff, TIFFTAG_SAMPLEFORMAT,
      info.sample == Sample::f32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT, "TIFFTAG_SAMPLEFORMAT",
      "Readers take samples for unsigned integers (1) unless told that they are floats (3).");
  require_tag(tiff, TIFFTAG_PHOTOMETRIC,
              info.channels == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK, "TIFFTAG_PHOTOMETRIC",
              "Three channels are RGB (2), and any other number min-is-black (1).");
  require_tag(tiff, TIFFTAG_PLANARCONFIG, info.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG,
              "TIFFTAG_PLANARCONFIG", "It follows info.planar.");
  require_tag(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE, "TIFFTAG_COMPRESSION",
              "That is COMPRESSION_ADOBE_DEFLATE.");

  std::uint16_t extras = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  require_equal(int{extras}, info.channels == 3 ? 0 : info.channels - 1,
                "The number of extra samples",
                "Count only the channels that the photometric type does not explain.");
  require(std::all_of(kinds, kinds + extras, [](int k) { return k == EXTRASAMPLE_UNSPECIFIED; }),
          "An extra channel is marked as opacity, so a viewer would see through the picture. "
          "Measurements are EXTRASAMPLE_UNSPECIFIED.");
}

template <typename T>
img::Image<T> written_and_read(const img::Image<T>& image, bool planar) {
  const Size size{image.width, image.height};
  const int channels = image.channels;
  const TiffInfo info = info_of(image, planar);
  const auto given = planar ? in_planar_order(image) : image;
  HostImage<T> pixels(given);
  std::filesystem::remove(path);
  require_no_complaint([&] { exercise::write_tiff(path, info, bytes(pixels.data())); },
                       std::string("Set every tag before the first row, and the number of channels "
                                   "before the extra samples. Then write the rows in order") +
                           (planar ? ", a plane at a time."
                                   : ". This file is interleaved, so its only plane is 0."));
  require(pixels.image() == given, "The pixels were changed. Hand libtiff a copy of each row.");

  TiffFile file(nullptr, TIFFClose);
  require_no_complaint([&] { file = open_tiff(path, "r"); },
                       "That is on opening your file. It needs its rows, and all of its tags: "
                       "TIFFTAG_EXTRASAMPLES too, when there are channels beyond grey or RGB.");
  require_tags(file.get(), info);

  auto actual = poisoned_image<T>(size, channels);
  const int planes = planar ? channels : 1;
  img::Image<T> row(size.width, 1, channels / planes);
  require_no_complaint(
      [&] {
        for (int plane = 0; plane < planes; ++plane) {
          for (int y = 0; y < size.height; ++y) {
            tiff_check(TIFFReadScanline(file.get(), row.data(), y, plane) == 1, "read your file");
            for (int x = 0; x < size.width; ++x) {
              std::copy_n(&row.at(x, 0), row.channels, &actual.at(x, y, plane));
            }
          }
        }
      },
      "That is on reading your file. Was every row of every plane written?");
  return actual;
}

template <typename T>
void write_and_read(Size size, int channels, bool planar) {
  const auto image = test_image<T>(size, channels);
  require_image(written_and_read(image, planar), image);
}

// While one lives, this process cannot make a file longer than `room_bytes`.
class FullDisk {
 public:
  explicit FullDisk(rlim_t room_bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{room_bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

void write_to_full_disk(std::size_t missing_bytes, const std::string& advice) {
  auto image = test_image<std::uint16_t>(typical_size, 8);
  const auto write = [&] {
    exercise::write_tiff(path, info_of(image, false), bytes(image.data()));
  };
  write();
  const std::size_t file_bytes = std::filesystem::file_size(path);
  const Listener listener;
  const FullDisk disk(file_bytes - std::min(missing_bytes, file_bytes));
  require_throws<std::runtime_error>(
      write, "The file was cut short, and no std::runtime_error was thrown. " + advice);
}

}  // namespace

TEST_CASE("grey and RGB") {
  trial("8-bit grey", [] { write_and_read<std::uint8_t>(typical_size, 1, false); });
  for_each_size([](Size size) { write_and_read<std::uint8_t>(size, 3, false); });
}

TEST_CASE("wider samples") {
  trial("16 bits", [] { write_and_read<std::uint16_t>(typical_size, 3, false); });
  trial("floats", [] { write_and_read<float>(typical_size, 1, false); });
}

TEST_CASE("extra channels") {
  for (const int channels : {24, 2, 4, 300}) {
    trial(fmt::format("{} in all", channels), [&] {
      write_and_read<std::uint16_t>({29, 11}, channels, false);
    });
  }
  with_drawn_shape(
      [](Size size, int channels) { write_and_read<std::uint16_t>(size, channels, false); });
}

TEST_CASE("separate planes") {
  trial("8-bit RGB", [] { write_and_read<std::uint8_t>(typical_size, 3, true); });
  trial("dozens of floats", [] { write_and_read<float>(typical_size, random_int(20, 40), true); });
}

TEST_CASE("a disk that fills up") {
  trial("half-way", [] { write_to_full_disk(15000, "Check the result of every write."); });
  trial("at the last byte", [] {
    write_to_full_disk(1,
                       "The tags are written last, and TIFFClose cannot report a failure. "
                       "TIFFFlush can.");
  });
}

PICTURE_OF_PASS {
  const auto bands = scene<std::uint16_t>(Scene::balloons, 24, {135, 90});
  show("the channels that were given", bands);
  show("the channels that libtiff reads from the file", written_and_read(bands, true));
}
