#include <filesystem>
#include <harness/picture.hpp>

#include "tiff_files.hpp"

namespace exercise {
void read_rows(TIFF* tiff, const TiffInfo& info, std::uint32_t top, std::uint32_t rows,
               std::uint8_t* dst, std::size_t dst_pitch_bytes);
}

using namespace harness;
using namespace tiff_files;

namespace {

template <typename T = std::uint8_t>
void read_band(Size size, int channels, const Storage& storage, int top, int rows) {
  const auto image = test_image<T>(size, channels);
  const OpenFile file = make_tiff(image, storage);
  HostImage<T> dst(poisoned_image<T>({size.width, rows}, channels), 20);
  require_no_complaint(
      [&] {
        exercise::read_rows(file.tiff.get(), file.info, top, rows, bytes(dst.data()),
                            dst.pitch_bytes());
      },
      storage.damaged ? "That strip is damaged, but holds none of the rows that were asked for."
                      : "A strip is asked for by its number, and a compressed one can be decoded "
                        "only from its first row.");
  const auto expected = cut(image, 0, top, {size.width, rows}, 0, channels);
  const auto actual = dst.image();
  if (storage.rows_per_strip != 0 && top % storage.rows_per_strip != 0 && actual != expected) {
    fail_at_end(
        fmt::format("The band begins with row {} of the image, which is row {} of strip {}.", top,
                    top % storage.rows_per_strip, top / storage.rows_per_strip));
  }
  if (top > 0 && actual != expected) {
    fail_at_end(fmt::format("Row {} of the image belongs in row 0 of dst.", top));
  }
  require_image(actual, expected);
}

// Opens the file that make_tiff wrote, and counts the bytes that libtiff fetches from it.
class MeteredFile {
 public:
  MeteredFile() {
    tiff_check(file_ != nullptr, "open the test's file");
    const auto no_write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
    const auto no_close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t) -> toff_t { return size_bytes(); };
    tiff_.reset(TIFFClientOpen(input_path, "rm", this, read, no_write, seek, no_close, size,
                               nullptr, nullptr));
    tiff_check(tiff_ != nullptr, "open the test's file");
    fetched_bytes_ = 0;
  }
  MeteredFile(const MeteredFile&) = delete;
  MeteredFile& operator=(const MeteredFile&) = delete;

  TIFF* tiff() const { return tiff_.get(); }
  std::size_t fetched_bytes() const { return fetched_bytes_; }
  static std::size_t size_bytes() { return std::filesystem::file_size(input_path); }

 private:
  static tmsize_t read(thandle_t handle, void* buffer, tmsize_t wanted_bytes) {
    auto& self = *static_cast<MeteredFile*>(handle);
    const std::size_t got_bytes = std::fread(buffer, 1, wanted_bytes, self.file_.get());
    self.fetched_bytes_ += got_bytes;
    return static_cast<tmsize_t>(got_bytes);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    std::FILE* file = static_cast<MeteredFile*>(handle)->file_.get();
    return std::fseek(file, static_cast<long>(offset), origin) == 0 ? std::ftell(file) : -1;
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::fopen(input_path, "rb"), std::fclose};
  std::size_t fetched_bytes_ = 0;
  TiffFile tiff_{nullptr, TIFFClose};
};

}  // namespace

TEST_CASE("the whole image") {
  trial("37 rows in strips of 8", [] { read_band(typical_size, 3, {}, 0, 37); });
  for_each_size([](Size size) { read_band(size, 1, {COMPRESSION_NONE, 5}, 0, size.height); });
}

TEST_CASE("a band of rows") {
  trial("rows 8 to 23, in strips of 8", [] { read_band(typical_size, 3, {}, 8, 16); });
  trial("rows 11 to 28, in strips of 8", [] { read_band(typical_size, 3, {}, 11, 18); });
  trial("rows 34 and 35, in strips of 8", [] { read_band(typical_size, 3, {}, 34, 2); });
  with_drawn_shape([](Size size, int channels) {
    const int top = random_int(1, size.height / 2);
    read_band(size, channels, {COMPRESSION_NONE, random_int(2, 7)}, top,
              random_int(1, size.height - top));
  });
}

TEST_CASE("bands at and beyond the last row") {
  const auto read = [](std::uint32_t top, std::uint32_t rows) {
    const OpenFile file = make_tiff(test_image(typical_size, 3), {});
    HostImage<std::uint8_t> dst(poisoned_image<std::uint8_t>(typical_size, 3));
    exercise::read_rows(file.tiff.get(), file.info, top, rows, dst.data(), dst.pitch_bytes());
  };
  const auto refuse = [&](std::uint32_t top, std::uint32_t rows) {
    trial(fmt::format("top = {} and rows = {}, of 37", top, rows), [&] {
      require_throws<std::out_of_range>(
          [&] { read(top, rows); },
          "Those rows are not all inside the image, so they need a std::out_of_range.");
    });
  };
  refuse(30, 8);
  refuse(38, 1);
  refuse(1, UINT32_MAX);
  trial("an empty band below the last row, which is no error", [&] { read(37, 0); });
}

TEST_CASE("compressed files") {
  trial("LZW", [] { read_band(typical_size, 3, {COMPRESSION_LZW}, 11, 26); });
  trial("24 channels of 16 bits, big-endian", [] {
    read_band<std::uint16_t>(typical_size, 24, {COMPRESSION_LZW, 7, false, {0, 0}, true}, 3, 20);
  });
  trial("floats", [] {
    const Storage storage{COMPRESSION_ADOBE_DEFLATE, random_int(1, 50)};
    read_band<float>(typical_size, 2, storage, random_int(0, 20), 17);
  });
  trial("one strip, and no RowsPerStrip tag, whose default is 2^32 - 1", [] {
    read_band(typical_size, 3, {COMPRESSION_LZW, 0}, 5, 30);
  });
}

TEST_CASE("each strip is decoded once") {
  trial("37 rows in strips of 8", [] {
    const auto image = test_image(typical_size, 3);
    const TiffInfo info = make_tiff(image, {COMPRESSION_LZW}).info;
    const MeteredFile file;
    HostImage<std::uint8_t> dst(poisoned_image<std::uint8_t>(typical_size, 3));
    exercise::read_rows(file.tiff(), info, 0, info.height, dst.data(), dst.pitch_bytes());
    require_image(dst.image(), image);
    require(file.fetched_bytes() <= MeteredFile::size_bytes(),
            fmt::format("The rows are right, but libtiff fetched {} bytes from a file of {}. It "
                        "decodes a strip afresh whenever you ask. Keep the strip in your buffer "
                        "until you have copied all the rows that you want from it.",
                        file.fetched_bytes(), MeteredFile::size_bytes()));
  });
}

TEST_CASE("damaged files") {
  Storage storage{COMPRESSION_ADOBE_DEFLATE};
  storage.damaged = [](int, int top, int) { return top == 0 || top == 24; };
  trial("only outside the band", [&] { read_band(typical_size, 3, storage, 10, 14); });
  trial("inside the band", [&] {
    const OpenFile file = make_tiff(test_image(typical_size, 3), storage);
    HostImage<std::uint8_t> dst(poisoned_image<std::uint8_t>({61, 25}, 3));
    require_damage_is_reported([&] {
      exercise::read_rows(file.tiff.get(), file.info, 10, 25, dst.data(), dst.pitch_bytes());
    });
  });
}

PICTURE_OF_PASS {
  const auto whole = scene<std::uint16_t>(Scene::lighthouse, 3);
  const OpenFile file = make_tiff(whole, {COMPRESSION_LZW});
  HostImage band(poisoned_image<std::uint16_t>({whole.width, 90}, 3));
  exercise::read_rows(file.tiff.get(), file.info, 13, 90, bytes(band.data()), band.pitch_bytes());
  show("the file, in strips of 8 rows", whole);
  show("rows 13 to 102", band.image());
}
