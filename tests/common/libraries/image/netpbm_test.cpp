#include "support.hpp"

TEST_CASE("PGM and PPM are read as text or binary, with comments and any white space") {
  using namespace std::string_literals;
  const Scratch scratch;
  const auto read = [&](const std::string& file) {
    return img::read_converted<int>(scratch.holding(file)).samples;
  };
  CHECK(read("P5 2 1 255 \n#") == std::vector{10, 35});
  CHECK(read("P5\r\n# by GIMP\r\n2\t1 # wide\n255\n\0\xff\n"s) == std::vector{0, 255});
  CHECK(read("P5\r\n2 1\r\n255\r\n\1 ") == std::vector{1, 32});
  CHECK(read("P5\r2 1\r255\r\n\1") == std::vector{10, 1});
  CHECK(read("P5\n1 1\n65535\n\1\2") == std::vector{258});
  CHECK(read("P6\n1 1\n256\n\0\1\0\2\1\0"s) == std::vector{1, 2, 256});
  CHECK(read("P2\n2 2\n1000\n1 20\n# half way\n300 1000") == std::vector{1, 20, 300, 1000});
  CHECK(read("P3\n1 1\n15\n15 0 7\n") == std::vector{15, 0, 7});
  CHECK(img::read_rgb(scratch.path()).samples == File{255, 0, 119});
  INFO("a table whose title only looks like a header");
  CHECK(read("P5 and P6\n1,2,3\n") == std::vector{1, 2, 3});
}

TEST_CASE("a PGM keeps its greatest value while no sample is above it") {
  const Scratch scratch;
  const img::Description found = img::Reader(scratch.holding("P2 1 1 4095 7")).description();
  const auto written = [&](std::uint16_t sample) {
    img::write(scratch.path("a.pgm"), found, &sample);
    return sys::read_file(scratch.path("a.pgm"));
  };
  CHECK(written(0x0fff) == "P5\n1 1\n4095\n\x0f\xff");
  CHECK(written(0x1001) == "P5\n1 1\n65535\n\x10\x01");
}

TEST_CASE("a Netpbm file that is wrong, or has several pictures, is refused with the cause") {
  const Scratch scratch;
  const std::pair<const char*, const char*> cases[] = {
      {"P5\n2 2\n255\nabc", "cut short"},
      {"P2\n2 2\n255\n1 2 3 ", "cut short"},
      {"P5\n99999999 99999999\n255\n", "cut short"},
      {"P5\n0 2\n255\n", "no picture"},
      {"P5\n2 x\n255\n", "the height at byte 5 is not a whole number"},
      {"P5\n1 1\n65536\nab", "must be 1 to 65535"},
      {"P2\n2 1\n9\n1 10\n", "sample 1 is above"},
      {"P5\n1 1\n255\nabc", "more data follows at byte 12"},
      {"P5\n1 1\n255\nab", "more data follows at byte 12"},
      {"P5 1 1 255 aP5 2 1 255 bc", "2 separate pictures; `page=N`"},
  };
  for (const auto& refused : cases) {
    CHECK_MENTIONS(failure_of([&] { img::Reader(scratch.holding(refused.first)); }),
                   refused.second);
  }
  CHECK(img::read<std::uint8_t>(scratch.path(), {1}).samples == File{'b', 'c'});
}
