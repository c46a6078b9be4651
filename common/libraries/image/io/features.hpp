// The things in a description that a file may be unable to keep.
#pragma once

#include <img/description.hpp>

namespace img {

using Features = std::uint32_t;

namespace feature {
enum : Features {
  resolution = 1 << 0,
  orientation = 1 << 1,
  colour_model = 1 << 2,  // min-is-white, CMYK or Lab
  alpha = 1 << 3,
  channel_names = 1 << 4,
  plane_labels = 1 << 5,
  colour_tables = 1 << 6,
  table_alpha = 1 << 7,
  display_ranges = 1 << 8,
  slice_spacing = 1 << 9,
  time_step = 1 << 10,
  calibration = 1 << 11,
  value_unit = 1 << 12,
  georeferencing = 1 << 13,
  nodata = 1 << 14,
  gdal_items = 1 << 15,
  icc_profile = 1 << 16,
  comment = 1 << 17,
  origin = 1 << 18,
  length_unit = 1 << 19,  // one that is not a known length, such as "1/nm"
};
}  // namespace feature

Features features_of(const Description& picture);

// Adds a sentence for each, such as "a PNG does not keep the time step".
void name_losses(Features lost, Format format, std::vector<std::string>& losses);

// Metadata may have been copied from a picture of another shape or type. Removes what does not fit
// this one, and adds a sentence for each.
void discard_unfitting_metadata(Description& picture, std::vector<std::string>& losses);

}  // namespace img
