// What makes samples a measurement: it is kept, or its loss is named.
#include "measured_stack.hpp"
#include "support.hpp"

#include <fmt/format.h>

namespace {

using Sentences = std::vector<std::string>;

Sentences write_zeros(const std::string& path, const img::Description& shape,
                      const img::WriteOptions& options = {}) {
  return losses_of(path, shape, File(shape.size_bytes()).data(), options);
}

// Each thing, under the words that name its loss.
std::map<std::string, std::string> facts_of(const img::Description& picture) {
  const img::Metadata& m = picture.metadata;
  const auto quantity = [](const std::optional<img::Quantity>& q) {
    return q ? fmt::format("{} {}", q->value, q->unit) : "";
  };
  const img::Resolution size = picture.resolution.value_or(img::Resolution{});
  const img::Calibration function = m.calibration.value_or(img::Calibration{});
  std::string ranges, items, origin;
  for (const img::DisplayRange& range : m.display_ranges)
    ranges += fmt::format("{} {};", range.low, range.high);
  for (const img::GdalItem& item : m.gdal_items) items += item.name + "=" + item.value;
  for (const auto& [key, value] : m.imagej_properties) origin += key == "xorigin" ? value : "";
  return {
      {"resolution", fmt::format("{:.6g} {:.6g}", size.pixel_width_um(), size.pixel_height_um())},
      {"orientation", std::to_string(picture.orientation)},
      {"channel names", sys::join(m.channel_names, "|")},
      {"display range", ranges},
      {"slice spacing", quantity(m.slice_spacing)},
      {"time step", quantity(m.time_step)},
      {"calibration", fmt::format("{} {} {}", function.function,
                                  fmt::join(function.coefficients, " "), function.clip_at_zero)},
      {"unit of the values", m.value_unit},
      {"georeferencing", fmt::format("{} {} {}", fmt::join(m.geotiff.tie_points, " "),
                                     fmt::join(m.geotiff.keys, " "), m.geotiff.key_text)},
      {"nodata", fmt::format("{}", m.nodata.value_or(-1))},
      {"GDAL's metadata", items},
      {"comment", m.comment},
      {"origin", origin}};
}

img::ColourTable ramp_of_green() {
  img::ColourTable table(256);
  for (int i = 0; i < 256; ++i) table[i].green = 257 * i;
  return table;
}

// The least that libpng takes for a profile: a header, and a table of no tags. The rest is noise,
// so that it does not compress to less than libpng expects.
File rgb_profile() {
  File profile = File(132) + random_bytes(124, 1);
  profile[2] = 1;  // 256 bytes
  std::memcpy(&profile[12], "mntrRGB XYZ ", 12);
  std::memcpy(&profile[36], "acsp", 4);
  std::memcpy(&profile[68], "\0\0\xf6\xd6\0\1\0\0\0\0\xd3\x2d", 12);  // the white of D50
  return profile;
}

}  // namespace

TEST_CASE("every format keeps each piece of metadata, or says that it does not") {
  const Scratch scratch;
  const std::pair<const char*, img::WriteOptions> targets[] = {
      {"a.ome.tif", {}}, {"a.tif", {{}, true}}, {"a.tif", {}},
      {"a.csv", {}},     {"a.npy", {}},         {"a.png", {}}};
  for (const auto& [name, options] : targets) {
    for (const bool flat : {false, true}) {
      img::Description source = measured_stack();
      if (!flat && name == std::string("a.png")) continue;
      if (flat) source.channels = 2, source.depth = source.time_points = 1;
      const std::string losses = sys::join(write_zeros(scratch.path(name), source, options), "\n");
      const auto found = facts_of(img::Reader(scratch.path(name)).description());
      CAPTURE(name, flat, losses);
      for (const auto& [thing, value] : facts_of(source)) {
        INFO(thing << ": " << value << " became " << found.at(thing));
        CHECK((found.at(thing) == value) != sys::contains(losses, thing));
      }
      if (options.imagej || name == std::string("a.ome.tif")) CHECK(losses.empty());
    }
  }
}

TEST_CASE("a part of a file has the metadata of its own channel and place") {
  const Scratch scratch;
  img::Description source = measured_stack();
  source.metadata.plane_labels = {"a", "b", "c", "d", "e", "f", "g", "h"};
  source.metadata.colour_tables = {img::ColourTable(256), ramp_of_green()};
  CHECK(write_zeros(scratch.path("a.ome.tif"), source).empty());
  img::ReadOptions options{{}, 1};
  options.channel = 1;
  options.region = img::Region{2, 1, 1, 1};
  const img::Description part = img::Reader(scratch.path("a.ome.tif"), options).description();
  CHECK(std::vector{part.channels, part.depth, part.time_points, part.slices} ==
        std::vector{2, 1, 2, 2});
  CHECK(part.metadata.channel_names == Sentences{source.metadata.channel_names[1]});
  CHECK(part.metadata.plane_labels == Sentences{"d", "h"});
  CHECK(part.metadata.colour_tables.at(0).at(255).green == 65535);
  CHECK(facts_of(part).at("display range") == "0.5 99;");
  CHECK(part.metadata.geotiff.tie_points == std::vector<double>{-2, -1, 0, 5e5, 4e6, 0});
  CHECK(facts_of(part).at("origin") == "2");
}

TEST_CASE("metadata that does not fit the picture is left out and named") {
  img::Description result = measured_stack();
  result.channels = 4;
  result.sample_type = img::SampleType::uint8;
  result.metadata.comment = "Latin-1 \xb5m";
  const std::string losses = sys::join(write_zeros(Scratch().path("a.ome.tif"), result), "\n");
  CHECK_MENTIONS(losses, "channel names are not written, because there are 2 where 1 are needed");
  CHECK_MENTIONS(losses, "65535 does not fit in uint8");
  CHECK_MENTIONS(losses, "the comment is not written, because it is not plain text in UTF-8");
}

TEST_CASE("an ICC profile passes through TIFF and PNG") {
  const Scratch scratch;
  img::Description shape{2, 2, 3};
  shape.metadata.icc_profile = rgb_profile();
  for (const char* name : {"a.tif", "a.png"}) {
    CHECK(write_zeros(scratch.path(name), shape).empty());
    CHECK(img::Reader(scratch.path(name)).description().metadata.icc_profile == rgb_profile());
  }
  CHECK(write_zeros(scratch.path("a.bmp"), shape) ==
        Sentences{"the BMP file does not keep the ICC colour profile"});
  shape.channels = 1;
  CHECK(write_zeros(scratch.path("a.png"), shape) ==
        Sentences{"the PNG file does not keep the ICC colour profile"});
}

TEST_CASE("a format that cannot hold a colour table shows the picture as it looks") {
  const Scratch scratch;
  img::Description shape{2, 1, 1};
  shape.metadata.colour_tables = {ramp_of_green()};
  img::ReadOptions indices;
  indices.indices = true;
  for (const char* name : {"a.tif", "a.png", "a.bmp", "a.ppm"}) {
    const bool holds = name != std::string("a.ppm");
    CHECK(losses_of(scratch.path(name), shape, File{7, 200}.data()).empty() == holds);
    CHECK(img::read_rgb(scratch.path(name)).samples == File{0, 7, 0, 0, 200, 0});
    if (holds) CHECK(img::read<std::uint8_t>(scratch.path(name), indices).samples == File{7, 200});
  }
  CHECK_MENTIONS(objection_to([&] { write_zeros(scratch.path("a.pgm"), shape); }), "a PPM can");

  shape.sample_type = img::SampleType::uint16;
  shape.metadata.display_ranges = {{1000, 1510}};
  const std::vector<std::uint16_t> counts{1100, 4000};
  for (const char* name : {"a.tif", "a.png"}) {
    CHECK(losses_of(scratch.path(name), shape, counts.data()).empty() ==
          (name == std::string("a.tif")));
    CHECK(img::read_rgb(scratch.path(name)).samples == File{0, 50, 0, 0, 255, 0});
  }
  CHECK(img::read<std::uint16_t>(scratch.path("a.tif")).samples == counts);
}

TEST_CASE("ImageJ's calibration is applied on request, and its signed 16 bits for a signed type") {
  const Scratch scratch;
  const std::string path = scratch.path("a.tif");
  img::Description shape{2, 1, 1, img::SampleType::uint16};
  const std::vector<std::uint16_t> stored{32758, 65535};
  const auto save = [&](const img::Calibration& calibration) {
    shape.metadata.calibration = calibration;
    img::write(path, shape, stored.data());
  };
  save({0, {-32768, 1}});
  CHECK(img::read<std::uint16_t>(path).samples == stored);
  CHECK(img::read<std::int16_t>(path).samples == std::vector<std::int16_t>{-10, 32767});
  CHECK(img::read_converted<float>(path).samples == std::vector<float>{-10, 32767});
  std::size_t changed = 0;
  CHECK(img::read_converted<std::int8_t>(path, {}, &changed).samples ==
        std::vector<std::int8_t>{-10, 127});
  CHECK(changed == 1);

  img::ReadOptions options;
  options.calibrated = true;
  save({0, {-20000, 0.5}, true});
  CHECK(img::read_converted<float>(path).samples == std::vector<float>{32758, 65535});
  CHECK(img::read<float>(path, options).samples == std::vector<float>{0, 12767.5});
  CHECK_FALSE(img::Reader(path, options).description().metadata.calibration);
  save({4, {1, 1}});
  CHECK_MENTIONS(failure_of([&] { img::Reader(path, options); }), "ImageJ's function 4");
}

TEST_CASE("a file is never replaced by less than was read from it") {
  const Scratch scratch;
  const std::string path = scratch.path("a.tif");
  const img::Description stack = measured_stack();
  write_zeros(path, stack);
  const std::string before = sys::read_file(path);
  std::filesystem::create_symlink(path, scratch.path("link.tif"));

  SECTION("after a part was read, with or without its metadata") {
    img::ReadOptions options;
    const int choice = GENERATE(0, 1, 2, 3);
    if (choice == 0) options.slice = 1;
    if (choice == 1) options.channel = 0;
    if (choice == 2) options.page = 3;
    if (choice == 3) options.region = img::Region{0, 0, 2, 2};
    const auto part = img::read<std::uint16_t>(path, options);
    CHECK_MENTIONS(objection_to([&] { img::write(scratch.path("link.tif"), part); }),
                   "only a part of this file was read");
    CHECK(sys::read_file(path) == before);
    img::WriteOptions insist;
    insist.replace_source = true;
    img::write(path, part, insist);
    CHECK(img::read<std::uint16_t>(path) == part);
  }
  SECTION("after all was read, by a result with fewer planes") {
    img::Description result = img::Reader(path).description();
    result.channels = 2;
    result.depth = result.time_points = 1;
    CHECK_MENTIONS(objection_to([&] { write_zeros(path, result); }), "only 2 of its 8 planes");
    CHECK(sys::read_file(path) == before);
  }
  SECTION("but all its planes may replace it, at any size") {
    img::Description result = img::Reader(path).description();
    result.width = 1;
    write_zeros(path, result);
    CHECK(img::Reader(path).description().width == 1);
  }
}
