// PNG, and what reading and writing do for every format.
#include "support.hpp"

#include <img/compose.hpp>

#include <harness/catch.hpp>

#include <sys/resource.h>
#include <sys/stat.h>
#include <zlib.h>

#include <csignal>

namespace {

using namespace std::string_view_literals;

enum ColourType : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

File bytes(std::string_view text) { return {text.begin(), text.end()}; }

File big_endian(std::uint32_t value) {
  File file;
  for (int shift = 24; shift >= 0; shift -= 8) file.push_back(value >> shift);
  return file;
}

File chunk(std::string_view type, const File& data) {
  const File body = bytes(type) + data;
  return big_endian(data.size()) + body + big_endian(crc32(0, body.data(), body.size()));
}

// A PNG put together without libpng. Each of the rows starts with its filter, here always 0.
File png(std::uint32_t width, std::uint32_t height, std::uint8_t depth, ColourType type,
         const File& rows, const File& more_chunks = {}, std::uint8_t interlaced = 0) {
  uLongf size = compressBound(rows.size());
  File packed(size);
  REQUIRE(compress(packed.data(), &size, rows.data(), rows.size()) == Z_OK);
  packed.resize(size);
  const File header = big_endian(width) + big_endian(height) + File{depth, type, 0, 0, interlaced};
  return bytes("\x89PNG\r\n\x1a\n") + chunk("IHDR", header) + more_chunks + chunk("IDAT", packed) +
         chunk("IEND", {});
}

// The seven passes of an interlaced PNG. A 16-bit sample is the 8-bit one twice.
File interlaced_rows(const img::Image8& image, int depth) {
  constexpr int passes[][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                               {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  File rows;
  for (const auto& [left, top, step_x, step_y] : passes) {
    for (int y = top; y < image.height && left < image.width; y += step_y) {
      rows.push_back(0);
      for (int x = left; x < image.width; x += step_x) {
        for (int c = 0; c < image.channels; ++c)
          rows.insert(rows.end(), depth / 8, image.at(x, y, c));
      }
    }
  }
  return rows;
}

}  // namespace

TEST_CASE("a PNG survives a round trip") {
  const int channels = GENERATE(1, 3, 4);
  const int width = GENERATE(1, 2, 37, 300);
  const int height = GENERATE(1, 41);
  CAPTURE(channels, width, height);
  const img::Image8 image = random_image(width, height, channels);
  CHECK(Scratch().read_rgb(img::encode_png(image)) == img::to_rgb(image));
}

TEST_CASE("every kind of PNG is read as RGB") {
  const Scratch scratch;
  const auto read = [&](const File& file) { return scratch.read_rgb(file).samples; };
  const File colours = chunk("PLTE", {1, 2, 3, 4, 5, 6});
  CHECK(read(png(2, 1, 1, grey, {0, 0b10000000})) == File{255, 255, 255, 0, 0, 0});
  CHECK(read(png(2, 1, 8, grey_alpha, {0, 9, 255, 0, 51})) == File{9, 9, 9, 204, 204, 204});
  CHECK(read(png(2, 1, 4, palette, {0, 0x10}, colours)) == File{4, 5, 6, 1, 2, 3});
  CHECK(read(png(2, 1, 8, palette, {0, 1, 0}, colours + chunk("tRNS", {0}))) ==
        File{4, 5, 6, 255, 255, 255});
  CHECK(read(png(1, 1, 8, grey, {0, 64}, chunk("gAMA", big_endian(100000)))) == File{64, 64, 64});

  INFO("16-bit samples are scaled, not brightened");
  CHECK(read(png(1, 1, 16, grey, {0, 64, 64})) == File{64, 64, 64});
  CHECK(read(png(1, 1, 16, rgb, {0, 10, 10, 128, 128, 255, 255})) == File{10, 128, 255});
  CHECK(read(png(1, 1, 16, rgba, {0, 10, 10, 20, 20, 30, 30, 255, 255})) == File{10, 20, 30});
}

TEST_CASE("a PNG keeps its channels, its 16 bits and its resolution") {
  const Scratch scratch;
  const File per_metre = chunk("pHYs", big_endian(2000) + big_endian(3000) + File{1});
  const File file = png(1, 1, 16, grey_alpha, {0, 1, 2, 3, 4}, per_metre);
  const std::string path = scratch.holding(std::string(file.begin(), file.end()));
  CHECK(img::read<std::uint16_t>(path).samples == std::vector<std::uint16_t>{0x0102, 0x0304});
  const img::Description found = img::Reader(path).description();
  CHECK(found.alpha == img::Alpha::straight);
  CHECK(found.resolution.value().x_pixels_per_unit == 20);
  CHECK(found.resolution.value().y_pixels_per_unit == 30);
}

TEST_CASE("an interlaced PNG is read") {
  constexpr ColourType types[] = {grey, grey_alpha, rgb, rgba};
  const int depth = GENERATE(8, 16);
  const int channels = GENERATE(1, 2, 3, 4);
  CAPTURE(depth, channels);
  const img::Image8 image = random_image(19, 21, channels);
  const File file = png(19, 21, depth, types[channels - 1], interlaced_rows(image, depth), {}, 1);
  CHECK(Scratch().read_rgb(file) == img::to_rgb(image));
}

TEST_CASE("a PNG's palette gives colours, or on request its indices, interlaced or not") {
  const img::Image8 indices = random_image(19, 21, 1);
  const File table = random_bytes(768, 2);
  const File file = png(19, 21, 8, palette, interlaced_rows(indices, 8),
                        chunk("PLTE", table) + chunk("tRNS", {7}), 1);
  const Scratch scratch;
  const std::string path = scratch.holding(std::string(file.begin(), file.end()));
  File colours;
  for (const std::size_t i : indices.samples) {
    colours.insert(colours.end(), &table[3 * i], &table[3 * i] + 3);
    colours.push_back(i == 0 ? 7 : 255);
  }
  CHECK(img::read<std::uint8_t>(path).samples == colours);

  img::ReadOptions options;
  options.indices = true;
  CHECK(img::read<std::uint8_t>(path, options) == indices);
  CHECK(losses_of(scratch.path("b.png"), img::Reader(path, options).description(), indices.data())
            .empty());
  CHECK(img::read<std::uint8_t>(scratch.path("b.png")).samples == colours);
}

TEST_CASE(
    "a PNG's orientation is found before or after its pixels, and an animation needs a choice") {
  const File exif = chunk("eXIf", bytes("II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0\0\0\0\0"sv));
  File late = png(2, 1, 8, grey, {0, 1, 2});
  late.insert(late.end() - 12, exif.begin(), exif.end());
  const Scratch scratch;
  CHECK(scratch.read_rgb(late) == image_of(1, 2, 3, {1, 1, 1, 2, 2, 2}));
  CHECK(scratch.read_rgb(png(2, 1, 8, grey, {0, 1, 2}, exif)).height == 2);

  CHECK(
      scratch.read_rgb(png(1, 1, 8, grey, {0, 9}, chunk("acTL", big_endian(2) + File(4)))).width ==
      1);
  CHECK_MENTIONS(failure_of([&] { img::Reader(scratch.path()); }), "an animation");
  CHECK(img::read<std::uint8_t>(scratch.path(), {0}).samples == File{9});
}

TEST_CASE("a PNG of one colour, which compresses as far as any can, is not taken for damaged") {
  const img::Image8 black(2000, 2000, 1);
  CHECK(Scratch().read_rgb(img::encode_png(black)) == img::Image8(2000, 2000, 3));
}

TEST_CASE("a PNG cut at any length is refused") {
  const Scratch scratch;
  const File whole = img::encode_png(random_image(3, 2, 3));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    const std::string message = scratch.refusal({whole.begin(), whole.begin() + length});
    CAPTURE(length, message);
    CHECK(sys::contains(message, length < 4 ? scratch.path() : "cut short"));
  }
}

TEST_CASE("a file that cannot be read is refused with its path and the cause") {
  File wrong_checksum = png(1, 1, 8, grey, {0, 0});
  wrong_checksum.at(29) ^= 1;
  const std::string advice = " files are not supported; save the picture as PNG or TIFF";
  const std::pair<File, std::string> cases[] = {
      {{}, "empty"},
      {File(9), "not a TIFF, PNG, BMP, JPEG, PGM, PPM, NPY or CSV"},
      {bytes("Dear reader,\n"), "no row of numbers"},
      {bytes("BM"), "cut short"},
      {bytes("\xff\xd8\xff\xe0"), "cut short"},
      {bytes("II*\0"sv), "cut short"},
      {bytes("MM\0*"sv), "cut short"},
      {bytes("II+\0"sv), "cut short"},
      {bytes("MM\0+"sv), "cut short"},
      {bytes("P4\n1 1\n1"), "PBM" + advice},
      {png(2, 1, 8, palette, {0, 1, 2}, chunk("PLTE", File(6))),
       "uses index 2, but its palette has 2"},
      {png(2, 1, 2, palette, {0, 0x30}, chunk("PLTE", File(9))),
       "uses index 3, but its palette has 3"},
      {bytes("PK\3\4"), "save it as CSV"},
      {bytes("\xff\xfe"
             "1\0"sv),
       "UTF-16 text; save it as CSV in UTF-8"},
      {bytes("GIF87a"), "GIF" + advice},
      {bytes("GIF89a"), "GIF" + advice},
      {bytes("RIFF....WEBPVP8 "), "WebP" + advice},
      {bytes("....ftypheic"), "HEIC" + advice},
      {bytes("....ftypmif1"), "HEIC" + advice},
      {bytes("....ftypavif"), "AVIF" + advice},
      {bytes("\x89PNG\r\n\x1a\n") + File(30), "no header"},
      {png(0, 1, 8, grey, {0}), "0 x 1 pixels"},
      {png(131073, 131072, 8, grey, {0}), "limit of 17179869184 bytes"},
      {png(UINT32_MAX, UINT32_MAX, 8, grey, {0}), "limit of 17179869184 bytes"},
      {png(16384, 16384, 8, grey, {0}), "too little data"},
      {png(1, 2, 8, grey, {0, 0}), "libpng reports"},
      {wrong_checksum, "CRC"},
  };
  const Scratch scratch;
  for (const auto& refused : cases) {
    const std::string message = scratch.refusal(refused.first);
    CAPTURE(message, refused.second);
    CHECK(sys::starts_with(message, "cannot read " + scratch.path() + ": "));
    CHECK(sys::contains(message, refused.second));
  }
}

TEST_CASE("a path that is no file is refused") {
  const Scratch scratch;
  const std::string path = scratch.path();
  const auto refusal = [&] { return failure_of([&] { img::read_rgb(path); }); };
  const std::string cannot_read = "cannot read " + path + ": ";
  SECTION("missing") { CHECK(refusal() == cannot_read + "No such file or directory"); }
  SECTION("a folder") {
    std::filesystem::create_directory(path);
    CHECK(refusal() == cannot_read + "it is a folder, not a picture");
  }
  SECTION("a pipe") {
    REQUIRE(mkfifo(path.c_str(), 0600) == 0);
    CHECK(refusal() == cannot_read + "it is not an ordinary file");
  }
}

TEST_CASE("pictures are written into new folders and read by content, whatever their name") {
  const sys::TempDir folder;
  const img::Image8 image = random_image(7, 5, 3);
  const std::string named_png = folder.path() / "new/picture.png";
  const std::string named_bmp = folder.path() / "new/picture.bmp";
  img::write_bmp(named_png, image);
  img::write_png(named_bmp, image);
  CHECK(bytes(sys::read_file(named_png)) == img::encode_bmp(image));
  CHECK(bytes(sys::read_file(named_bmp)) == img::encode_png(image));
  CHECK(img::read_rgb(named_png) == image);
  CHECK(img::read_rgb(named_bmp) == image);
}

TEST_CASE("a failed write says why and leaves the older file") {
  const Scratch scratch;
  sys::write_file(scratch.path(), "older");
  CHECK_THROWS_AS(img::write_png(scratch.path(), img::Image8(2, 2, 5)), std::invalid_argument);
  CHECK_THROWS_AS(img::write_png(scratch.path(), img::Image8(0, 2, 3)), std::invalid_argument);
  CHECK_THROWS_AS(img::write_bmp(scratch.path(), img::Image8(2, 2, 2)), std::invalid_argument);
  CHECK_THROWS_AS(img::write_bmp(scratch.path(), img::Image8(2, 0, 3)), std::invalid_argument);

  const std::string inside_a_file = scratch.path() + "/picture.png";
  CHECK(failure_of([&] { img::write_png(inside_a_file, img::Image8(1, 1, 3)); }) ==
        "cannot write " + inside_a_file + ": Not a directory");
  CHECK(sys::read_file(scratch.path()) == "older");
}

TEST_CASE("a write that runs out of room leaves the older file, and nothing beside it") {
  const std::string name = GENERATE("a.tif", "a.png", "a.bmp", "a.csv", "a.ppm", "a.npy");
  const Scratch scratch;
  const std::string path = scratch.path(name);
  const img::Image8 image = random_image(200, 200, 3);
  sys::write_file(path, "older");

  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{50000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string message = failure_of([&] { img::write(path, image); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK(message == "cannot write " + path + ": File too large");
  CHECK(sys::read_file(path) == "older");
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}) == 1);
}

TEST_CASE("a write goes through a link, keeps permissions, and replaces only a file") {
  namespace fs = std::filesystem;
  const Scratch scratch;
  const img::Image8 image = random_image(2, 2, 3);
  fs::permissions(scratch.holding("older"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(scratch.path(), scratch.path("link.TIFF"));
  img::write(scratch.path("link.TIFF"), image);
  CHECK(img::read<std::uint8_t>(scratch.path()) == image);
  CHECK(fs::status(scratch.path()).permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));

  fs::create_symlink("not_yet.png", scratch.path("ahead.png"));
  img::write(scratch.path("ahead.png"), image);
  CHECK(fs::is_symlink(scratch.path("ahead.png")));
  CHECK(img::read<std::uint8_t>(scratch.path("not_yet.png")) == image);

  REQUIRE(mkfifo(scratch.path("pipe.png").c_str(), 0600) == 0);
  CHECK_MENTIONS(failure_of([&] { img::write(scratch.path("pipe.png"), image); }),
                 "not an ordinary");
  CHECK_THROWS_AS(img::write(scratch.path("a.jpg"), image), std::invalid_argument);
}

TEST_CASE("the examples of the manual work") {
  const sys::TempDir folder;
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  img::write("cells.ome.tif", img::Image<std::uint16_t>(5, 3, 2, 40000));
  std::vector<std::uint16_t> memory;
  const auto allocate = [&](std::size_t bytes) {
    memory.resize(bytes / 2);
    return memory.data();
  };

  img::Image<std::uint16_t> cells = img::read<std::uint16_t>("cells.ome.tif");  // every plane
  img::Image<float> values = img::read_converted<float>("cells.ome.tif");
  img::write("values.tif", values);

  img::Reader reader("cells.ome.tif");
  reader.require(img::sample_type_of<std::uint16_t>());
  img::Description found = reader.description();  // width, height, channels, layout, resolution...
  void* pinned = allocate(found.size_bytes());
  reader.read(pinned, found.size_bytes());  // in found.layout, unless you name the other
  img::write("copy.tif", found, pinned);    // keeps the axes, the names and the calibration

  img::ReadOptions part;
  part.channel = 1;
  part.region = img::Region{2, 1, 3, 2};  // x, y, width, height
  img::Image<std::uint16_t> corner = img::read<std::uint16_t>("cells.ome.tif", part);

  CHECK(corner == img::Image<std::uint16_t>(3, 2, 1, 40000));
  CHECK(img::read<float>("values.tif").samples == std::vector<float>(30, 40000));
  CHECK(img::read<std::uint16_t>("copy.tif").samples == cells.samples);
  std::filesystem::current_path(before);
}
