#include "tiff/tags_write.hpp"

#include "io/text.hpp"
#include "tiff/directory.hpp"
#include "tiff/units.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace img {
namespace {

std::uint16_t photometric_tag(Photometric photometric) {
  constexpr std::pair<Photometric, std::uint16_t> codes[] = {
      {Photometric::min_is_white, PHOTOMETRIC_MINISWHITE},
      {Photometric::rgb, PHOTOMETRIC_RGB},
      {Photometric::cmyk, PHOTOMETRIC_SEPARATED},
      {Photometric::lab, PHOTOMETRIC_CIELAB},
      {Photometric::icc_lab, PHOTOMETRIC_ICCLAB}};
  for (const auto& [known, code] : codes) {
    if (known == photometric) return code;
  }
  return PHOTOMETRIC_MINISBLACK;
}

// Returns whether the samples are indices, as TIFF defines them. Otherwise the table is ImageJ's.
bool add_colour_map(const Description& picture, TiffTags& tags) {
  const bool palette = picture.photometric == Photometric::palette;
  const bool bytes = picture.sample_type == SampleType::uint8;
  const bool indices = bytes || (palette && picture.sample_type == SampleType::uint16);
  ColourTable table = picture.metadata.colour_tables[0];
  if (palette && indices) {
    table.resize(bytes ? 1 << 8 : 1 << 16, TableColour(table.back()));
  } else {
    table = resampled(table, 256);
  }
  std::vector<std::uint16_t> parts;
  for (const auto part : {&TableColour::red, &TableColour::green, &TableColour::blue}) {
    for (const TableColour& entry : table) parts.push_back(entry.*part);
  }
  tags.push_back(short_tag(TIFFTAG_COLORMAP, parts));
  return indices;
}

Features add_colour_tags(const Description& picture, const TiffPlan& plan, TiffTags& tags) {
  const bool together = plan.samples_per_page == picture.channels_per_slice();
  const Photometric model = together || picture.photometric == Photometric::min_is_white
                                ? picture.photometric
                                : Photometric::min_is_black;
  Features kept = model == picture.photometric ? feature::colour_model : Features{};
  std::uint16_t code = photometric_tag(model);
  if (picture.channels_per_slice() == 1 && !picture.metadata.colour_tables.empty()) {
    if (add_colour_map(picture, tags)) code = PHOTOMETRIC_PALETTE;
    kept |= feature::colour_tables;
  }
  tags.push_back(short_tag(TIFFTAG_PHOTOMETRIC, {code}));
  if (!together) return kept;

  std::vector<std::uint16_t> extras(plan.samples_per_page - colour_channels(model),
                                    EXTRASAMPLE_UNSPECIFIED);
  if (picture.alpha == Alpha::straight) extras.at(0) = EXTRASAMPLE_UNASSALPHA;
  if (picture.alpha == Alpha::premultiplied) extras.at(0) = EXTRASAMPLE_ASSOCALPHA;
  tags.push_back(short_tag(TIFFTAG_EXTRASAMPLES, extras));
  tags.push_back({TIFFTAG_ICCPROFILE, TIFF_UNDEFINED, raw_bytes(picture.metadata.icc_profile)});
  return kept | feature::alpha | feature::icc_profile;
}

// ImageJ takes the numbers to be in the unit that its description names.
void add_resolution(const Description& picture, const TiffPlan& plan, TiffTags& tags) {
  if (!picture.resolution) return;
  const Resolution stated =
      plan.imagej ? resolution_per(picture, pixel_size_unit(picture)) : *picture.resolution;
  constexpr std::uint16_t units[] = {RESUNIT_NONE, RESUNIT_INCH, RESUNIT_CENTIMETER};
  tags.push_back(rational_tag(TIFFTAG_XRESOLUTION, stated.x_pixels_per_unit));
  tags.push_back(rational_tag(TIFFTAG_YRESOLUTION, stated.y_pixels_per_unit));
  tags.push_back(short_tag(TIFFTAG_RESOLUTIONUNIT, {units[static_cast<int>(stated.unit)]}));
}

std::string xml_text(pugi::xml_node node) {
  std::ostringstream text;
  node.print(text, "", pugi::format_raw);
  return text.str();
}

Features add_gdal_items(const Description& picture, const TiffPlan& plan, TiffTags& tags) {
  const Metadata& metadata = picture.metadata;
  std::vector<GdalItem> items = metadata.gdal_items;
  for (std::size_t c = 0; plan.names_for_gdal && c < metadata.channel_names.size(); ++c) {
    items.push_back({"DESCRIPTION", metadata.channel_names[c], static_cast<int>(c), "description"});
  }
  Features kept = feature::gdal_items | (plan.names_for_gdal ? feature::channel_names : Features{});
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("GDALMetadata");
  for (const GdalItem& item : items) {
    if (item.channel >= 0 && plan.samples_per_page != picture.channels_per_slice()) {
      kept &= ~feature::gdal_items;
      continue;
    }
    pugi::xml_node node = root.append_child("Item");
    node.append_attribute("name") = item.name.c_str();
    if (item.channel >= 0) node.append_attribute("sample") = item.channel;
    if (!item.role.empty()) node.append_attribute("role") = item.role.c_str();
    if (!item.domain.empty()) node.append_attribute("domain") = item.domain.c_str();
    // GDAL escapes each value once more than XML needs.
    node.text() = item.value.c_str();
    node.text() = xml_text(node.first_child()).c_str();
  }
  if (!root.first_child().empty())
    tags.push_back(text_tag(tiff_tag::gdal_metadata, xml_text(root)));
  return kept;
}

void add_georeferencing(const Metadata& metadata, TiffTags& tags) {
  const GeoTiff& geo = metadata.geotiff;
  tags.push_back(double_tag(tiff_tag::pixel_scale, geo.pixel_scale));
  tags.push_back(double_tag(tiff_tag::tie_points, geo.tie_points));
  tags.push_back(double_tag(tiff_tag::transformation, geo.transformation));
  tags.push_back(short_tag(tiff_tag::geo_keys, geo.keys));
  tags.push_back(double_tag(tiff_tag::geo_key_numbers, geo.key_numbers));
  tags.push_back(text_tag(tiff_tag::geo_key_text, geo.key_text));
  tags.push_back(double_tag(tiff_tag::rpc, geo.rpc));
  if (metadata.nodata)
    tags.push_back(text_tag(tiff_tag::gdal_nodata, number_text(*metadata.nodata)));
}

}  // namespace

ColourTable resampled(const ColourTable& table, std::size_t entries) {
  ColourTable result(entries);
  for (std::size_t i = 0; i < entries; ++i) {
    result[i] = table[(i * (table.size() - 1) + (entries - 1) / 2) / (entries - 1)];
  }
  return result;
}

std::string pixel_size_unit(const Description& picture) {
  if (!picture.resolution) return "";
  const std::string& stated = picture.metadata.length_unit;
  if (picture.resolution->unit == Resolution::Unit::none || centimetres_in(stated) > 0)
    return stated;
  if (picture.resolution->unit == Resolution::Unit::inch) return "inch";
  // A microscope's pictures are measured in microns.
  return picture.resolution->pixel_width_um() > 10 ? "cm" : "um";
}

Resolution resolution_per(const Description& picture, const std::string& unit) {
  const Resolution& own = *picture.resolution;
  if (own.unit == Resolution::Unit::none) return own;
  const double scale = centimetres_in(unit) * 1e4 / own.unit_um();
  const std::string name = our_unit_name(unit);
  return {own.x_pixels_per_unit * scale, own.y_pixels_per_unit * scale,
          name == "cm"     ? Resolution::Unit::centimetre
          : name == "inch" ? Resolution::Unit::inch
                           : Resolution::Unit::none};
}

Features add_page_tags(const Description& picture, const TiffPlan& plan, TiffTags& tags) {
  const auto add_short = [&](std::uint16_t id, int value, int count = 1) {
    tags.push_back(short_tag(id, std::vector<std::uint16_t>(count, value)));
  };
  const SampleType type = picture.sample_type;
  const int samples = plan.samples_per_page;
  tags.push_back(long_tag(TIFFTAG_IMAGEWIDTH, {static_cast<std::uint32_t>(picture.width)}));
  tags.push_back(long_tag(TIFFTAG_IMAGELENGTH, {static_cast<std::uint32_t>(picture.height)}));
  add_short(TIFFTAG_SAMPLESPERPIXEL, samples);
  add_short(TIFFTAG_BITSPERSAMPLE, 8 * bytes_of(type), samples);
  if (has_sign(type)) {
    add_short(TIFFTAG_SAMPLEFORMAT, is_floating(type) ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_INT,
              samples);
  }
  add_short(TIFFTAG_COMPRESSION, plan.compress ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_NONE);
  add_short(TIFFTAG_PLANARCONFIG,
            samples > 1 && !plan.interleaved ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  if (picture.orientation != 1) add_short(TIFFTAG_ORIENTATION, picture.orientation);
  add_resolution(picture, plan, tags);
  add_georeferencing(picture.metadata, tags);
  return feature::resolution | feature::orientation | feature::georeferencing | feature::nodata |
         add_colour_tags(picture, plan, tags) | add_gdal_items(picture, plan, tags);
}

}  // namespace img
