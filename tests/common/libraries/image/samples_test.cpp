// From one sample type to another: refused, converted, or scaled for looking at.
#include "support.hpp"

#include <cmath>

namespace {

template <typename T>
File shown(const std::vector<T>& samples, int channels = 1,
           img::Photometric photometric = img::Photometric::min_is_black,
           img::Alpha alpha = img::Alpha::none) {
  const Scratch scratch;
  const int width = samples.size() / channels;
  img::write(
      scratch.path("a.tif"),
      {width, 1, channels, img::sample_type_of<T>(), img::Layout::interleaved, photometric, alpha},
      samples.data());
  return img::read_rgb(scratch.path("a.tif")).samples;
}

File greys(const File& values) {
  File rgb;
  for (const std::uint8_t value : values) rgb.insert(rgb.end(), 3, value);
  return rgb;
}

}  // namespace

TEST_CASE("reading into another type is an error that names both, unless conversion is asked for") {
  const Scratch scratch;
  const std::string path = scratch.path("a.tif");
  img::Image<float> image(6, 1, 1);
  image.samples = {-3, 2.5, 7, 300, NAN, HUGE_VALF};
  img::write(path, image);
  CHECK(failure_of([&] { img::read<std::uint8_t>(path); }) ==
        "cannot read " + path +
            ": its samples are float32, not uint8; read_converted converts them");
  CHECK(img::read_converted<std::uint8_t>(path).samples == File{0, 3, 7, 255, 0, 255});

  img::Reader reader(path);
  std::int16_t shorts[6];
  double doubles[6];
  CHECK(reader.read_converted(shorts, sizeof shorts, img::SampleType::int16) == 3);
  CHECK(reader.read_converted(doubles, sizeof doubles, img::SampleType::float64) == 0);
  CHECK(std::isnan(doubles[4]));
  CHECK_THROWS_AS(reader.read(shorts, sizeof shorts), std::invalid_argument);
  CHECK_THROWS_AS(reader.read(nullptr, 24), std::invalid_argument);
}

TEST_CASE("a conversion counts the values that the narrower type rounds") {
  const std::uint32_t wide[] = {16777216, 16777217, 4294967295};
  float narrow[3];
  CHECK(img::convert_samples(wide, img::SampleType::uint32, narrow, img::SampleType::float32, 3) ==
        2);
}

TEST_CASE("read_rgb stretches measurements, and leaves alone what is made to be seen") {
  CHECK(shown<std::uint8_t>({10, 20}) == greys({10, 20}));
  CHECK(shown<std::uint16_t>({100, 1100, 300}) == greys({0, 255, 51}));
  CHECK(shown<std::int8_t>({-100, 100}) == greys({0, 255}));
  CHECK(shown<float>({0.2, 0.6}) == greys({51, 153}));
  CHECK(shown<double>({-1e308, 1e308, NAN, HUGE_VAL}) == greys({0, 255, 0, 255}));
  CHECK(shown<std::uint16_t>({65535, 65535}) == greys({255, 255}));
}

TEST_CASE("read_rgb goes by what the channels mean") {
  using img::Photometric;
  CHECK(shown<std::uint8_t>({1, 2}, 2) == File{1, 2, 0});
  CHECK(shown<std::uint8_t>({1, 2, 3, 4, 5}, 5) == File{1, 2, 3});
  CHECK(shown<std::uint8_t>({1, 2, 3, 0}, 4, Photometric::rgb) == File{1, 2, 3});
  CHECK(shown<std::uint8_t>({1, 2, 3, 0}, 4, Photometric::rgb, img::Alpha::straight) ==
        greys({255}));
  CHECK(shown<std::uint8_t>({51, 0, 0, 51}, 4, Photometric::rgb, img::Alpha::premultiplied) ==
        File{255, 204, 204});
  CHECK(shown<std::uint8_t>({255, 0, 0, 51}, 4, Photometric::cmyk) == File{0, 204, 204});
  CHECK(shown<float>({0.2}, 1, Photometric::min_is_white) == greys({204}));
}

TEST_CASE("read_rgb turns a picture the right way up") {
  const File expected[] = {{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                           {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                           {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  const Scratch scratch;
  img::Description shape{3, 2, 1};
  for (shape.orientation = 1; shape.orientation <= 8; ++shape.orientation) {
    img::write(scratch.path("a.tif"), shape, expected[0].data());
    const img::Image8 rgb = img::read_rgb(scratch.path("a.tif"));
    CHECK(rgb.width == (shape.orientation < 5 ? 3 : 2));
    CHECK(rgb.samples == greys(expected[shape.orientation - 1]));
  }
}
