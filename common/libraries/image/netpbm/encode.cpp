// Binary PGM and PPM. Samples of 16 bits have their high byte first.
#include "io/stored_rows.hpp"

#include <algorithm>
#include <cmath>

namespace img {
namespace {

// A display range from 0 is the header's greatest value, if no sample is above it and it calls for
// the same sample type.
std::optional<int> stated_greatest(const Description& picture, const Raster& raster) {
  const std::vector<DisplayRange>& ranges = picture.metadata.display_ranges;
  if (ranges.empty()) return std::nullopt;
  const double high = ranges[0].high;
  const bool wide = picture.sample_type == SampleType::uint16;
  const auto differs = [&](DisplayRange range) { return range.low != 0 || range.high != high; };
  if (std::any_of(ranges.begin(), ranges.end(), differs) || high != std::trunc(high) ||
      high < (wide ? 256 : 1) || high > (wide ? 65535 : 255)) {
    return std::nullopt;
  }
  const Buffer row = make_buffer(raster.size_bytes(raster.row(0)));
  std::vector<std::uint16_t> values(std::size_t{1} * picture.width * picture.channels);
  for (int y = 0; y < picture.height; ++y) {
    raster.get(raster.row(y), row.get());
    convert_samples(row.get(), picture.sample_type, values.data(), SampleType::uint16,
                    values.size());
    if (*std::max_element(values.begin(), values.end()) > high) return std::nullopt;
  }
  return static_cast<int>(high);
}

}  // namespace

Features encode_netpbm(const Description& picture, const Raster& raster, Format format,
                       const Sink& sink) {
  const std::string holds = std::string("a ") + name_of(format) + " holds ";
  const bool grey = format == Format::pgm;
  if (picture.channels != (grey ? 1 : 3)) {
    throw std::invalid_argument(holds + (grey ? "1 channel" : "3 channels") + ", not " +
                                std::to_string(picture.channels));
  }
  if (picture.sample_type != SampleType::uint8 && picture.sample_type != SampleType::uint16) {
    throw std::invalid_argument(holds + "uint8 or uint16 samples, not " +
                                name_of(picture.sample_type));
  }
  const std::optional<int> stated = stated_greatest(picture, raster);
  const int greatest = stated.value_or(picture.sample_type == SampleType::uint8 ? 255 : 65535);
  const std::string header = (grey ? "P5\n" : "P6\n") + std::to_string(picture.width) + " " +
                             std::to_string(picture.height) + "\n" + std::to_string(greatest) +
                             "\n";
  sink(header.data(), header.size());
  write_rows(sink, {raster.row(0), picture.height, machine_is_little_endian}, raster);
  return stated ? feature::display_ranges : Features{};
}

}  // namespace img
