#include "io/features.hpp"

#include "io/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace img {
namespace {

bool has_transparent_entry(const ColourTable& table) {
  return std::any_of(table.begin(), table.end(),
                     [](TableColour entry) { return entry.alpha < 65535; });
}

bool is_origin(const std::pair<std::string, std::string>& property) {
  return property.first.find("origin") == 1;
}

// XML can hold nothing else.
bool is_plain_text(const std::string& text) {
  const auto is_control = [](unsigned char c) {
    return c < ' ' && c != '\t' && c != '\n' && c != '\r';
  };
  return std::none_of(text.begin(), text.end(), is_control) && to_utf16(text);
}

bool type_holds(SampleType type, double value) {
  return with_sample_type(type, [&](auto zero) {
    using Limits = std::numeric_limits<decltype(zero)>;
    if (!Limits::is_integer)
      return !std::isfinite(value) || std::abs(value) / 1.000001 <= Limits::max();
    return value == std::trunc(value) && value >= Limits::lowest() && value <= Limits::max();
  });
}

}  // namespace

Features features_of(const Description& picture) {
  const Metadata& m = picture.metadata;
  const std::optional<Resolution>& size = picture.resolution;
  const bool unitless = size && size->unit == Resolution::Unit::none;
  const Photometric model = picture.photometric;
  const auto when = [](bool present, Features one) { return present ? one : 0; };
  return when(size && (!unitless || size->x_pixels_per_unit != size->y_pixels_per_unit),
              feature::resolution) |
         when(unitless && !m.length_unit.empty(), feature::length_unit) |
         when(picture.orientation != 1, feature::orientation) |
         when(model != Photometric::min_is_black && model != Photometric::rgb &&
                  model != Photometric::palette,
              feature::colour_model) |
         when(picture.alpha != Alpha::none, feature::alpha) |
         when(!m.channel_names.empty(), feature::channel_names) |
         when(!m.plane_labels.empty(), feature::plane_labels) |
         when(!m.colour_tables.empty(), feature::colour_tables) |
         when(std::any_of(m.colour_tables.begin(), m.colour_tables.end(), has_transparent_entry),
              feature::table_alpha) |
         when(!m.display_ranges.empty(), feature::display_ranges) |
         when(m.slice_spacing.has_value(), feature::slice_spacing) |
         when(m.time_step.has_value(), feature::time_step) |
         when(m.calibration.has_value(), feature::calibration) |
         when(!m.value_unit.empty(), feature::value_unit) |
         when(!m.geotiff.empty(), feature::georeferencing) |
         when(m.nodata.has_value(), feature::nodata) |
         when(!m.gdal_items.empty(), feature::gdal_items) |
         when(!m.icc_profile.empty(), feature::icc_profile) |
         when(!m.comment.empty(), feature::comment) |
         when(std::any_of(m.imagej_properties.begin(), m.imagej_properties.end(), is_origin),
              feature::origin);
}

void name_losses(Features lost, Format format, std::vector<std::string>& losses) {
  constexpr std::pair<Features, const char*> names[] = {
      {feature::resolution, "the resolution, which gives the size of a pixel"},
      {feature::length_unit, "the unit of the pixel size"},
      {feature::orientation, "the orientation, which says to show the picture turned or mirrored"},
      {feature::colour_model, "the photometric (min-is-white, CMYK or Lab)"},
      {feature::alpha, "the fact that a channel is alpha"},
      {feature::channel_names, "the channel names"},
      {feature::plane_labels, "the labels of the planes"},
      {feature::colour_tables, "the colour table"},
      {feature::table_alpha, "the transparency in the colour table"},
      {feature::display_ranges, "the display range"},
      {feature::slice_spacing, "the slice spacing"},
      {feature::time_step, "the time step"},
      {feature::calibration,
       "ImageJ's calibration of the values; `calibrated` applies it in reading"},
      {feature::value_unit, "the unit of the values"},
      {feature::georeferencing, "the georeferencing"},
      {feature::nodata, "the nodata value"},
      {feature::gdal_items, "GDAL's metadata, such as a band's scale and offset"},
      {feature::icc_profile, "the ICC colour profile"},
      {feature::comment, "the comment"},
      {feature::origin, "ImageJ's origin of coordinates"}};
  for (const auto& [one, name] : names) {
    if ((lost & one) == 0) continue;
    losses.push_back(std::string("the ") + name_of(format) + " file does not keep " + name);
  }
}

void discard_unfitting_metadata(Description& picture, std::vector<std::string>& losses) {
  Metadata& m = picture.metadata;
  const auto discard_if = [&](bool unfit, auto& member, const std::string& sentence) {
    if (!unfit) return;
    member = std::decay_t<decltype(member)>();
    losses.push_back(sentence);
  };
  const auto require_count = [&](auto& entries, const char* what, std::size_t count) {
    discard_if(!entries.empty() && entries.size() != count, entries,
               std::string("the ") + what + " are not written, because there are " +
                   std::to_string(entries.size()) + " where " + std::to_string(count) +
                   " are needed");
  };
  const int channels = picture.channels_per_slice();
  require_count(m.channel_names, "channel names", channels);
  require_count(m.colour_tables, "colour tables", channels);
  require_count(m.display_ranges, "display ranges", channels);
  require_count(m.plane_labels, "labels of the planes", picture.channels);
  discard_if(std::any_of(m.colour_tables.begin(), m.colour_tables.end(),
                         [](const ColourTable& table) { return table.empty(); }),
             m.colour_tables, "the colour tables are not written, because one of them is empty");
  discard_if(m.nodata && !type_holds(picture.sample_type, *m.nodata), m.nodata,
             "the nodata value is not written, because " + number_text(m.nodata.value_or(0)) +
                 " does not fit in " + name_of(picture.sample_type));
  discard_if(std::any_of(m.gdal_items.begin(), m.gdal_items.end(),
                         [&](const GdalItem& item) { return item.channel >= channels; }),
             m.gdal_items, "GDAL's metadata is not written, because it describes more channels");

  const auto require_text = [&](std::string& text, const char* what) {
    discard_if(!text.empty() && !is_plain_text(text), text,
               std::string(what) + " is not written, because it is not plain text in UTF-8");
  };
  for (std::string& name : m.channel_names) require_text(name, "a channel name");
  for (std::string& label : m.plane_labels) require_text(label, "a plane's label");
  require_text(m.comment, "the comment");

  if (picture.photometric == Photometric::palette && m.colour_tables.size() != 1) {
    picture.photometric = Photometric::min_is_black;
  }
}

}  // namespace img
