// The program behind `./workbook convert`.
#include "tiff_maker.hpp"

#include <sys/process.hpp>

namespace {

// Both of its streams, then "status N".
std::string convert(const Scratch& scratch, const std::string& arguments) {
  sys::Command command(sys::split(arguments, ' '));
  command.argv.insert(command.argv.begin(), CONVERT_PROGRAM);
  command.directory = scratch.path("");
  const sys::Outcome outcome = sys::run(command);
  return outcome.output + "status " + std::to_string(outcome.code);
}

}  // namespace

TEST_CASE("convert keeps channels and sample type along a chain of formats") {
  const Scratch scratch;
  img::Image<std::uint16_t> image(5, 4, 3);
  std::memcpy(image.data(), random_bytes(image.size_bytes(), 1).data(), image.size_bytes());
  img::write(scratch.path("a.png"), image);
  CHECK(convert(scratch, "a.png b.csv") == "wrote b.csv (5x4, 3 channels of uint16)\nstatus 0");
  CHECK_MENTIONS(convert(scratch, "b.csv c.tif --imagej"), "status 0");
  CHECK(img::Reader(scratch.path("c.tif")).description().pages == 3);
  CHECK_MENTIONS(convert(scratch, "c.tif d.png"), "status 0");
  CHECK(img::read<std::uint16_t>(scratch.path("d.png")) == image);
}

TEST_CASE("convert changes no value unless an option asks it to") {
  const Scratch scratch;
  const auto grey = [&] { return img::read<std::uint8_t>(scratch.path("a.bmp")).samples; };
  scratch.holding("1.0,2,255\n");
  CHECK_MENTIONS(convert(scratch, "picture.dat a.bmp"),
                 "note: a BMP has no float64 samples; every value is kept");
  CHECK(grey() == File{1, 2, 255});

  scratch.holding("1.5,2,1000\n");
  const std::string refusal = convert(scratch, "picture.dat a.bmp");
  CHECK_MENTIONS(refusal, "2 of the 3 would change as uint8");
  CHECK_MENTIONS(refusal, "--type=uint8");
  CHECK_MENTIONS(refusal, "status 2");
  CHECK(grey() == File{1, 2, 255});
  CHECK_MENTIONS(convert(scratch, "picture.dat a.bmp --type=uint8"),
                 "note: 2 of 3 samples are rounded");
  CHECK(grey() == File{2, 2, 255});
  CHECK_MENTIONS(convert(scratch, "picture.dat a.bmp --rgb"), "3 channels of uint8");
}

TEST_CASE("convert drops no channel or page in silence") {
  const Scratch scratch;
  const auto result = [&](const char* name) {
    return img::read<std::uint8_t>(scratch.path(name)).samples;
  };
  make_tiff(scratch, numbered_pages(10, "ImageJ=1\nimages=10\nchannels=5\nslices=2\n"));
  CHECK_MENTIONS(convert(scratch, "picture.dat a.png"), "cannot hold a volume; --slice=N");
  CHECK_MENTIONS(convert(scratch, "picture.dat a.png --slice 0"),
                 "a PNG holds 1 to 4 channels, not 5");
  CHECK(!std::filesystem::exists(scratch.path("a.png")));
  CHECK_MENTIONS(convert(scratch, "picture.dat a.png --channel 3 --slice 1"),
                 "note: only slice 1 of 2 is read; --slice=N chooses another");
  CHECK(result("a.png") == File{8, 108});
  CHECK_MENTIONS(convert(scratch, "picture.dat a.csv --channel 3"), "(2x1x2, 1 channel of");
  CHECK(result("a.csv") == File{3, 8, 103, 108});
  CHECK_MENTIONS(convert(scratch, "picture.dat a.png --channel 5"), "there is no channel 5");
  CHECK_MENTIONS(convert(scratch, "a.png ./a.png"), "is the file that is being read");
}

TEST_CASE("convert names what the new file does not keep, and how to keep the samples") {
  const Scratch scratch;
  img::Description shape{2, 1, 1, img::SampleType::uint16};
  shape.photometric = img::Photometric::min_is_white;
  shape.metadata.channel_names = {"DAPI"};
  const std::vector<std::uint16_t> counts{470, 0};
  img::write(scratch.path("a.tif"), shape, counts.data());
  const auto result = [&](const char* name) {
    return img::read<std::uint16_t>(scratch.path(name)).samples;
  };
  CHECK(convert(scratch, "a.tif b.tif") == "wrote b.tif (2x1, 1 channel of uint16)\nstatus 0");
  CHECK_MENTIONS(convert(scratch, "a.tif b.csv"),
                 "note: the CSV file does not keep the channel names");
  CHECK(result("b.csv") == counts);
  CHECK_MENTIONS(convert(scratch, "a.tif b.png"),
                 "note: --no-table writes the samples as they are");
  CHECK(result("b.png") == std::vector<std::uint16_t>{65065, 65535});
  CHECK_MENTIONS(convert(scratch, "--region 0,0,1,1 a.tif b.png --no-table"), "(1x1,");
  CHECK(result("b.png") == std::vector<std::uint16_t>{470});
  CHECK_MENTIONS(convert(scratch, "a.tif b.png --region=1,0,2,1"),
                 "does not lie inside the picture");
}

TEST_CASE("the option that convert's message names is one that it takes") {
  const Scratch scratch;
  scratch.holding("1;1,234\n");
  CHECK_MENTIONS(convert(scratch, "picture.dat a.tif"),
                 "--decimal-mark=point or --decimal-mark=comma");
  CHECK_MENTIONS(convert(scratch, "picture.dat a.tif --decimal-mark=point"), "status 0");
  CHECK_MENTIONS(convert(scratch, "a.tif b.tif --max-bytes=3"), "limit of 3 bytes; --max-bytes=N");
  CHECK_MENTIONS(convert(scratch, "a.tif b.tif --max-bytes=1KiB"), "status 0");
  CHECK_MENTIONS(convert(scratch, "a.tif b.jpg"), "must end in .tif");
  CHECK_MENTIONS(convert(scratch, "a.tif"), "status 2");
  CHECK_MENTIONS(convert(scratch, "in_`a`_b.tif b.tif"), "cannot read in_`a`_b.tif");
}
