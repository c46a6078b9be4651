// A part of a file is read in memory that does not grow with the file. convert runs with a limit on
// its address space, and the files are holes but for a few bytes, so they take no disk.
#include "tiff_maker.hpp"

#include <sys/process.hpp>

namespace {

constexpr int large_side = 100000;

// The samples of `--region=70000,Y,2,1`.
File part_in_little_memory(const Scratch& scratch, int y, const std::string& options = "") {
#ifdef IMAGE_TESTS_ARE_SANITIZED
  const std::string limit;  // the sanitizer reserves terabytes
#else
  const std::string limit = "ulimit -v 200000 && ";
#endif
  sys::Command command({"sh", "-c",
                        limit + "exec \"$0\" picture.dat part.npy --region=70000," +
                            std::to_string(y) + ",2,1 " + options,
                        CONVERT_PROGRAM});
  command.directory = scratch.path("");
  CHECK_MENTIONS(sys::run(command).output, "wrote part.npy (2x1, 1 channel");
  return img::read<std::uint8_t>(scratch.path("part.npy")).samples;
}

// Lengthens the file to that many planes from `start`, and marks two pixels of the last.
void add_planes(const Scratch& scratch, std::uint64_t start, int planes) {
  const std::uint64_t plane_bytes = std::uint64_t{large_side} * large_side;
  std::filesystem::resize_file(scratch.path(), start + planes * plane_bytes);
  std::fstream file(scratch.path(), std::ios::in | std::ios::out | std::ios::binary);
  file.seekp(start + (planes - 1) * plane_bytes + std::uint64_t{90000} * large_side + 70000)
      << "\7\11";
}

}  // namespace

TEST_CASE("a region of a PGM or an array of many gigabytes is read in little memory") {
  const Scratch scratch;
  const std::string pgm = "P5 100000 100000 255\n";
  scratch.holding(pgm);
  add_planes(scratch, pgm.size(), 1);
  CHECK(part_in_little_memory(scratch, 90000) == File{7, 9});

  const std::string header =
      "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 100000, 100000), }\n";
  scratch.holding(std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size()) + '\0' +
                  header);
  add_planes(scratch, 10 + header.size(), 3);
  CHECK(part_in_little_memory(scratch, 90000, "--channel=2") == File{7, 9});
}

TEST_CASE("a region of a TIFF is read in little memory, though a plane is a single strip") {
  const Scratch scratch;
  Page page{large_side, large_side, 1, 8, {}};
  page.strip_rows = large_side;
  SECTION("uncompressed, in a stack of 30 GB") {
    page.description = "ImageJ=1.54f\nimages=3\nslices=3\n";
    {
      const Tiff tiff = open_with_libtiff(scratch.path(), "w8");
      page.set_tags(tiff.get());
      REQUIRE(TIFFWriteRawStrip(tiff.get(), 0, File(1).data(), 1) == 1);
    }
    add_planes(scratch, 16, 3);
    CHECK(part_in_little_memory(scratch, 90000, "--slice=2") == File{7, 9});
  }
  SECTION("compressed, of 300 MB") {
    page.height = page.strip_rows = 3000;
    page.compression = COMPRESSION_PACKBITS;
    File strip;
    for (int y = 0; y < page.height; ++y) {
      for (int x = 0; x < large_side; x += 125) {
        strip.insert(strip.end(), {257 - 125, static_cast<std::uint8_t>(y)});  // 125 times y
      }
    }
    {
      const Tiff tiff = open_with_libtiff(scratch.path(), "w");
      page.set_tags(tiff.get());
      REQUIRE(TIFFWriteRawStrip(tiff.get(), 0, strip.data(), strip.size()) > 0);
    }
    CHECK(part_in_little_memory(scratch, 42) == File{42, 42});
  }
}
