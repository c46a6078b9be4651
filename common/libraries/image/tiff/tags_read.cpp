#include "tiff/tags_read.hpp"

#include "io/decoder.hpp"
#include "io/encoder.hpp"
#include "tiff/units.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace img {
namespace {

std::optional<Resolution> resolution_from(const TiffDirectory& page, const Stack& stack) {
  if (stack.resolution) return stack.resolution;
  const std::vector<double> across = page.numbers(TIFFTAG_XRESOLUTION);
  const std::vector<double> down = page.numbers(TIFFTAG_YRESOLUTION);
  if (across.empty()) return std::nullopt;
  const double x = across[0];
  const double y = down.empty() ? x : down[0];
  const std::uint64_t code = page.integer(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  const double x_unit = centimetres_in(stack.metadata.length_unit);
  const double y_unit = centimetres_in(stack.y_unit);
  const bool stated = page.count(TIFFTAG_RESOLUTIONUNIT) > 0 || stack.metadata.length_unit.empty();
  if (stated && code == RESUNIT_INCH) return resolution_of(x, y, Resolution::Unit::inch);
  if (code == RESUNIT_CENTIMETER) return resolution_of(x, y, Resolution::Unit::centimetre);
  if (x_unit == 0) return resolution_of(x, y, Resolution::Unit::none);
  return resolution_of(x / x_unit, y / (y_unit > 0 ? y_unit : x_unit),
                       Resolution::Unit::centimetre);
}

GeoTiff geotiff_from(const TiffDirectory& page) {
  const std::vector<std::uint64_t> keys = page.integers(tiff_tag::geo_keys);
  return {page.numbers(tiff_tag::pixel_scale),
          page.numbers(tiff_tag::tie_points),
          page.numbers(tiff_tag::transformation),
          {keys.begin(), keys.end()},
          page.numbers(tiff_tag::geo_key_numbers),
          page.text(tiff_tag::geo_key_text),
          page.numbers(tiff_tag::rpc)};
}

// GDAL escapes each value once more than XML needs.
std::string gdal_value(pugi::xml_node item) {
  pugi::xml_document inner;
  const bool parsed =
      inner.load_string(item.child_value(), pugi::parse_default | pugi::parse_fragment);
  const bool is_text = parsed && inner.first_child() == inner.last_child() &&
                       inner.first_child().type() == pugi::node_pcdata;
  return is_text ? inner.child_value() : item.child_value();
}

// `channels` is 0 if the page's bands are not the picture's channels.
void read_gdal_items(const TiffDirectory& page, int channels, Metadata& metadata) {
  pugi::xml_document document;
  document.load_string(page.text(tiff_tag::gdal_metadata).c_str());
  for (const pugi::xml_node node : document.child("GDALMetadata").children("Item")) {
    GdalItem item{node.attribute("name").value(), gdal_value(node),
                  std::max(node.attribute("sample").as_int(-1), -1), node.attribute("role").value(),
                  node.attribute("domain").value()};
    // Statistics would be false as soon as the samples are changed, and GDAL computes them again.
    if (item.channel >= channels || item.name.rfind("STATISTICS_", 0) == 0) continue;
    if (item.role == "description" && item.channel >= 0) {
      metadata.channel_names.resize(channels);
      metadata.channel_names[item.channel] = item.value;
    } else {
      metadata.gdal_items.push_back(std::move(item));
    }
  }
}

// Samples of 2 to 7 bits keep their values in a byte, so something must say which one is white.
void describe_white_level(int bits, Description& picture) {
  const int white = (1 << bits) - 1;
  const int channels = picture.channels_per_slice();
  if (channels > 1) {
    picture.metadata.display_ranges.assign(channels, {0, 1.0 * white});
    return;
  }
  ColourTable& greys = picture.metadata.colour_tables.emplace_back();
  for (int i = 0; i <= white; ++i) {
    const int level = picture.photometric == Photometric::min_is_white ? white - i : i;
    const int grey = (level * 255 + white / 2) / white;
    greys.push_back(colour_of(grey, grey, grey));
  }
  picture.photometric = Photometric::palette;
}

void read_colours(const TiffDirectory& page, const TiffPixels& pixels, Description& picture) {
  Metadata& metadata = picture.metadata;
  const std::size_t channels = picture.channels_per_slice();
  if (pixels.channels > 1 || metadata.colour_tables.size() != channels)
    metadata.colour_tables.clear();
  if (pixels.channels > 1 || metadata.display_ranges.size() != channels)
    metadata.display_ranges.clear();
  if (pixels.channels > 1) metadata.channel_names.clear();
  if (pixels.channels > 1) metadata.plane_labels.clear();

  ColourTable table = channels == 1 && pixels.bits > 1 ? colour_map_of(page) : ColourTable{};
  if (!table.empty()) {
    const bool indices = page.integer(TIFFTAG_PHOTOMETRIC, 0) == PHOTOMETRIC_PALETTE &&
                         pixels.bits <= 16 && table.size() == std::size_t{1} << pixels.bits;
    if (indices) picture.photometric = Photometric::palette;
    metadata.colour_tables = {std::move(table)};
  } else if (pixels.bits > 1 && pixels.bits < 8 && metadata.colour_tables.empty() &&
             channels == static_cast<std::size_t>(pixels.channels)) {
    describe_white_level(pixels.bits, picture);
  }
}

// Colours in one page are written so anyway, unless they were separate planes.
void remember_style(const TiffPixels& pixels, const Stack& stack, Description& picture) {
  if (pixels.channels == 1 || stack.channels > 1) return;
  const bool colours = colour_channels(pixels.photometric) > 1 || pixels.alpha != Alpha::none;
  std::optional<TiffStyle>& style = picture.metadata.tiff_style;
  if (colours && (style || !pixels.separate_planes)) return;
  style = pixels.separate_planes ? TiffStyle::planar_page : TiffStyle::interleaved_page;
}

// A page of one bit arrives as it looks, so its nodata value must change with its samples.
std::optional<double> nodata_from(const TiffDirectory& page, const TiffPixels& pixels,
                                  std::vector<std::string>& notes) {
  const std::optional<double> stated = parse_number(page.text(tiff_tag::gdal_nodata));
  if (!stated || pixels.bits > 1) return stated;
  if (*stated != 0 && *stated != 1) return std::nullopt;  // no sample has it
  const std::uint64_t meaning = page.integer(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  if (meaning == PHOTOMETRIC_PALETTE) {
    notes.emplace_back("the nodata value is not read, because the samples become colours");
    return std::nullopt;
  }
  return (*stated == 1) == (meaning == PHOTOMETRIC_MINISWHITE) ? 0 : 255;
}

}  // namespace

ColourTable colour_map_of(const TiffDirectory& page) {
  constexpr std::uint64_t most_entries = 1 << 16;
  if (page.count(TIFFTAG_COLORMAP) > 3 * most_entries) return {};
  const std::vector<std::uint64_t> parts = page.integers(TIFFTAG_COLORMAP);
  const std::size_t count = parts.size() / 3;
  // Entries have 16 bits, but some old programs fill only the low 8.
  const bool deep = std::any_of(parts.begin(), parts.end(), [](auto part) { return part > 255; });
  const auto part = [&](std::size_t at) {
    return static_cast<std::uint16_t>(parts[at] * (deep ? 1 : 257));
  };
  ColourTable table(count);
  for (std::size_t i = 0; i < count; ++i)
    table[i] = {part(i), part(count + i), part(2 * count + i)};
  return table;
}

void describe_from_tags(const TiffDirectory& page, const TiffPixels& pixels, const Stack& stack,
                        Description& picture, std::vector<std::string>& notes) {
  const bool one_page = stack.channels == 1;
  picture.layout = pixels.separate_planes || !one_page ? Layout::planar : Layout::interleaved;
  picture.photometric =
      one_page || pixels.channels == 1 ? pixels.photometric : Photometric::min_is_black;
  picture.alpha = one_page ? pixels.alpha : Alpha::none;
  picture.resolution = resolution_from(page, stack);
  picture.orientation = std::clamp<std::uint64_t>(page.integer(TIFFTAG_ORIENTATION, 1), 1, 8);
  picture.metadata = stack.metadata;
  read_colours(page, pixels, picture);
  remember_style(pixels, stack, picture);
  if (pixels.samples_per_pixel > 1 && page.integer(TIFFTAG_PHOTOMETRIC, 0) == PHOTOMETRIC_PALETTE) {
    notes.emplace_back("the palette is not read, because the page has extra samples");
  }

  Metadata& metadata = picture.metadata;
  try {
    metadata.geotiff = geotiff_from(page);
    metadata.nodata = nodata_from(page, pixels, notes);
    read_gdal_items(page, one_page ? pixels.channels : 0, metadata);
    const std::string profile = page.bytes(TIFFTAG_ICCPROFILE);
    metadata.icc_profile.assign(profile.begin(), profile.end());
  } catch (const std::runtime_error&) {
    notes.emplace_back("the georeferencing or the colour profile is cut short, and is not read");
  }
}

}  // namespace img
