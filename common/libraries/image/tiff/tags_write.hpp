// From a description to tags. Each function adds its tags, and returns what they keep.
#pragma once

#include "tiff/plan.hpp"
#include "tiff/tag_writer.hpp"

namespace img {

// The page's shape and colours, its resolution, GeoTIFF's and GDAL's tags, and the ICC profile.
Features add_page_tags(const Description& picture, const TiffPlan& plan, TiffTags& tags);

// These two are for the first page.
Features add_ome_description(const Description& picture, const TiffPlan& plan, TiffTags& tags);
Features add_imagej_description(const Description& picture, const TiffPlan& plan, TiffTags& tags);

// The unit in which a description states the size of a pixel, or nothing if there is none.
std::string pixel_size_unit(const Description& picture);

// In that unit. The picture must have a resolution.
Resolution resolution_per(const Description& picture, const std::string& unit);

// A table of any length as that many entries, spread evenly over it.
ColourTable resampled(const ColourTable& table, std::size_t entries);

}  // namespace img
