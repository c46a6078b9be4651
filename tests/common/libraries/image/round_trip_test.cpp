// Random shapes, types and layouts, through every format that can hold them.
#include "support.hpp"

#include <cmath>
#include <limits>

namespace {

using img::Format;
using img::Layout;
using img::SampleType;

// Random bits, among which are the type's extremes.
File awkward_samples(const img::Description& shape, unsigned seed) {
  return img::with_sample_type(shape.sample_type, [&](auto zero) {
    using T = decltype(zero);
    using Limits = std::numeric_limits<T>;
    const T extremes[] = {Limits::lowest(),
                          Limits::max(),
                          Limits::denorm_min(),
                          Limits::infinity(),
                          Limits::quiet_NaN(),
                          static_cast<T>(-zero),
                          static_cast<T>(-Limits::infinity()),
                          static_cast<T>(123.456)};
    std::vector<T> samples(shape.sample_count());
    std::memcpy(samples.data(), random_bytes(shape.size_bytes(), seed).data(), shape.size_bytes());
    std::mt19937 random(seed);
    for (T& sample : samples) {
      // Text keeps a NaN, but not its payload.
      if (std::isnan(static_cast<double>(sample)) || random() % 8 == 0)
        sample = extremes[random() % 8];
    }
    return bytes_of(samples);
  });
}

img::Description random_shape(const img::WriteOptions& options, std::mt19937& random) {
  const auto up_to = [&](int most) { return static_cast<int>(1 + random() % most); };
  const auto side = [&] { return up_to(random() % 2 ? 3 : 24); };
  img::Description shape{side(), side(), up_to(random() % 8 ? 5 : 200),
                         img::sample_types[random() % 8],
                         random() % 2 ? Layout::planar : Layout::interleaved};
  if (options.format == Format::png) {
    shape.channels = up_to(4);
    shape.sample_type = random() % 2 ? SampleType::uint8 : SampleType::uint16;
  } else if (options.format == Format::bmp) {
    shape.channels = random() % 3 ? 2 + up_to(2) : 1;
    shape.sample_type = SampleType::uint8;
  } else if (options.format == Format::pgm || options.format == Format::ppm) {
    shape.channels = options.format == Format::pgm ? 1 : 3;
    shape.sample_type = random() % 2 ? SampleType::uint8 : SampleType::uint16;
  } else {
    shape.depth = random() % 3 ? 1 : up_to(4);
    shape.time_points = random() % 3 ? 1 : up_to(3);
    shape.channels *= shape.depth * shape.time_points;
  }
  if (options.imagej) shape.sample_type = random() % 2 ? SampleType::uint16 : SampleType::float32;
  return shape;
}

}  // namespace

TEST_CASE("every bit, channel, slice and frame survives a round trip") {
  const img::WriteOptions options = GENERATE(
      img::WriteOptions{Format::tiff}, img::WriteOptions{Format::tiff, true},
      img::WriteOptions{Format::tiff, false, true, Layout::interleaved},
      img::WriteOptions{Format::tiff, false, false, Layout::planar}, img::WriteOptions{Format::csv},
      img::WriteOptions{Format::png}, img::WriteOptions{Format::bmp},
      img::WriteOptions{Format::tiff, false, false, {}, true}, img::WriteOptions{Format::npy},
      img::WriteOptions{Format::pgm}, img::WriteOptions{Format::ppm});
  const Scratch scratch;
  for (unsigned seed = 0; seed < (options.format == Format::csv ? 300U : 80U); ++seed) {
    std::mt19937 random(seed);
    const img::Description shape = random_shape(options, random);
    const File samples = awkward_samples(shape, seed);
    CAPTURE(img::name_of(*options.format), options.imagej, seed);
    std::filesystem::remove(scratch.path());  // of which a part has been read
    img::write(scratch.path(), shape, samples.data(), options);

    img::Reader reader(scratch.path());
    const img::Description found = reader.description();
    CHECK(reader.format() == *options.format);
    CHECK(reader.notes().empty());
    CHECK(std::vector{found.width, found.height, found.channels, found.depth, found.time_points} ==
          std::vector{shape.width, shape.height, shape.channels, shape.depth, shape.time_points});
    CHECK(found.sample_type == shape.sample_type);
    const Layout layout = random() % 2 ? Layout::planar : Layout::interleaved;
    const File decoded = samples_of(std::move(reader), layout);
    CHECK((decoded == in_layout(shape, samples, layout)));
    check_random_part(scratch.path(), shape, samples, random);
  }
}

TEST_CASE("the resolution survives in every format that has one") {
  const img::WriteOptions options =
      GENERATE(img::WriteOptions{Format::tiff}, img::WriteOptions{Format::tiff, true},
               img::WriteOptions{Format::png}, img::WriteOptions{Format::bmp});
  const Scratch scratch;
  img::Description shape{1, 1, 1};
  shape.resolution = img::Resolution{5000, 2500, img::Resolution::Unit::centimetre};
  img::write(scratch.path(), shape, File(1).data(), options);
  const img::Resolution found = img::Reader(scratch.path()).description().resolution.value();
  CHECK(static_cast<float>(found.x_pixels_per_unit) == 5000);
  CHECK(static_cast<float>(found.y_pixels_per_unit) == 2500);
  CHECK(found.unit == img::Resolution::Unit::centimetre);
}

TEST_CASE("planes that are several bands of rows high are interleaved whole") {
  const Scratch scratch;
  img::Description shape{301, 130, 6, img::SampleType::uint16};
  shape.layout = img::Layout::planar;
  shape.depth = 2;
  const File samples = random_bytes(shape.size_bytes(), 7);
  std::mt19937 random(7);
  for (const int style : {0, 1, 2}) {
    const std::string path = scratch.path(style == 1 ? "a.ome.tif" : "a.tif");
    img::WriteOptions options;
    options.replace_source = true;
    if (style == 2) options.layout = img::Layout::planar;
    img::write(path, shape, samples.data(), options);
    CHECK((samples_of(img::Reader(path)) == in_layout(shape, samples, img::Layout::interleaved)));
    for (int i = 0; i < 8; ++i) check_random_part(path, shape, samples, random);
  }
}
