#include "io/as_it_looks.hpp"

#include "io/display.hpp"
#include "io/encoder.hpp"

#include <algorithm>
#include <stdexcept>

namespace img {
namespace {

bool is_grey(TableColour entry) { return entry.red == entry.green && entry.red == entry.blue; }

bool is_grey_ramp(const ColourTable& table, bool falling) {
  if (table.size() != 256) return false;
  for (int i = 0; i < 256; ++i) {
    const TableColour entry = table[falling ? 255 - i : i];
    if (!is_grey(entry) || entry.red >> 8 != i || entry.alpha != 65535) return false;
  }
  return true;
}

std::vector<std::uint8_t> inverted(const Description& picture, const void* samples) {
  const auto* bytes = static_cast<const std::uint8_t*>(samples);
  std::vector<std::uint8_t> copy(bytes, bytes + picture.size_bytes());
  const Raster raster(picture, copy.data());
  std::vector<std::uint8_t> row(raster.sample_bytes() * picture.width);
  for (int c = 0; c < (picture.alpha == Alpha::none ? picture.channels : 1); ++c) {
    for (int y = 0; y < picture.height; ++y) {
      raster.get({y, 0, picture.width, c, 1}, row.data());
      for (std::uint8_t& byte : row) byte = ~byte;
      raster.put({y, 0, picture.width, c, 1}, row.data());
    }
  }
  return copy;
}

std::vector<std::uint8_t> rendered(Description& picture, const void* samples, Format format) {
  const std::vector<ColourTable>& tables = picture.metadata.colour_tables;
  const bool grey = format == Format::pgm;
  if (grey && (tables.size() != 1 || !std::all_of(tables[0].begin(), tables[0].end(), is_grey))) {
    throw std::invalid_argument("a PGM cannot show the picture's colours, but a PPM can");
  }
  std::vector<std::uint8_t> shown = render_rgb(picture, samples, true).samples;
  if (colour_channels(picture.photometric) > 1) picture.metadata.icc_profile.clear();
  picture.channels = grey ? 1 : 3;
  picture.sample_type = SampleType::uint8;
  picture.layout = Layout::interleaved;
  picture.photometric = grey ? Photometric::min_is_black : Photometric::rgb;
  picture.alpha = Alpha::none;
  picture.metadata.colour_tables.clear();
  picture.metadata.display_ranges.clear();
  for (std::size_t i = 0; grey && i < picture.sample_count(); ++i) shown[i] = shown[3 * i];
  return shown;
}

}  // namespace

std::vector<std::uint8_t> as_it_looks(Description& picture, const void* samples, Format format,
                                      std::vector<std::string>& losses) {
  require_plain_picture(picture, format);
  const std::string lack = std::string("the ") + name_of(format) + " file cannot hold ";
  const bool bytes = picture.sample_type == SampleType::uint8;
  std::vector<ColourTable>& tables = picture.metadata.colour_tables;
  if (tables.size() == 1) {
    const bool spread = bytes || picture.photometric != Photometric::palette;
    const bool rising = spread && is_grey_ramp(tables[0], false);
    if (!rising && bytes && (format == Format::png || format == Format::bmp)) {
      picture.photometric = Photometric::palette;
      return {};
    }
    if (!rising && !(spread && is_grey_ramp(tables[0], true))) {
      losses.push_back(lack + "this colour table, so it has the 8-bit colours and not the samples");
      return rendered(picture, samples, format);
    }
    picture.photometric = rising ? Photometric::min_is_black : Photometric::min_is_white;
    tables.clear();
  }
  if (picture.photometric == Photometric::min_is_white) {
    losses.push_back(lack + "an inverted table (min-is-white), so its samples are inverted");
    picture.photometric = Photometric::min_is_black;
    picture.metadata.display_ranges.clear();
    return inverted(picture, samples);
  }
  if (colour_channels(picture.photometric) == 1 || picture.photometric == Photometric::rgb)
    return {};
  losses.push_back(lack + "CMYK or Lab, so it has the colours in 8-bit RGB and not the samples");
  return rendered(picture, samples, format);
}

}  // namespace img
