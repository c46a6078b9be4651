#include "jpeg_maker.hpp"

TEST_CASE("grey, RGB and CMYK JPEGs are read, progressive or not") {
  const int channels = GENERATE(1, 3, 4);
  const bool progressive = GENERATE(false, true);
  img::Image8 ramp(37, 21, channels);
  for (int y = 0; y < ramp.height; ++y) {
    for (int i = 0; i < ramp.width * channels; ++i) {
      ramp.at(0, y, i) = i / channels + 2 * y + 50 * (i % channels);
    }
  }
  const Scratch scratch;
  const std::string path = scratch.holding(make_jpeg(ramp, progressive));
  const img::Image8 image = img::read<std::uint8_t>(path);
  REQUIRE(std::vector{image.width, image.height, image.channels} == std::vector{37, 21, channels});
  int worst = 0;
  for (std::size_t i = 0; i < ramp.samples.size(); ++i) {
    // libjpeg marks its CMYK as Adobe's, which is stored inverted.
    const int expected = channels == 4 ? 255 - ramp.samples[i] : ramp.samples[i];
    worst = std::max(worst, std::abs(image.samples[i] - expected));
  }
  CHECK(worst <= 2);
  CHECK(img::read_rgb(path).width == 21);
}

TEST_CASE("a JPEG tells its resolution and orientation") {
  const Scratch scratch;
  const img::Description found = img::Reader(scratch.holding(make_jpeg({2, 2, 3}))).description();
  CHECK(found.orientation == 6);
  CHECK(found.resolution.value().y_pixels_per_unit == 150);
  CHECK(found.resolution.value().unit == img::Resolution::Unit::inch);
}

TEST_CASE("a JPEG's missing pixels are never made up") {
  const Scratch scratch;
  std::string file = make_jpeg(random_image(64, 64, 3));
  const std::string ended_early = file.substr(0, file.size() / 2) + "\xff\xd9";
  CHECK_MENTIONS(failure_of([&] { img::read_rgb(scratch.holding(ended_early)); }), "premature end");

  file.replace(file.find("\xff\xc0") + 5, 4, "\xf0\xf0\xf0\xf0");
  CHECK_MENTIONS(failure_of([&] { img::Reader(scratch.holding(file)); }), "too little data");
}

TEST_CASE("the pictures of an MPO need a choice, and its thumbnails are not among them") {
  const std::string second = make_jpeg(img::Image8(3, 2, 1, 200));
  const Scratch scratch;
  const std::string path = scratch.holding(make_mpo(second, 0x020002));  // one of a stereo pair
  CHECK_MENTIONS(failure_of([&] { img::Reader{path}; }), "2 separate pictures; `page=N`");
  CHECK(img::read<std::uint8_t>(path, {0}).samples == File(4, 10));
  CHECK(img::read<std::uint8_t>(path, {1}).samples == File(6, 200));
  CHECK(img::read_rgb(path).samples == File(12, 10));
  CHECK(img::Reader(scratch.holding(make_mpo(second, 0x010001))).description().pages == 1);
  CHECK_MENTIONS(img::Reader(scratch.holding(make_mpo(second, 0))).notes().at(0), "gain map");
}
