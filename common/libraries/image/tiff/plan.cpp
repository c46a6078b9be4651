#include "tiff/plan.hpp"

#include <stdexcept>

namespace img {
namespace {

bool is_for_gdal(const Metadata& metadata) {
  return !metadata.geotiff.empty() || metadata.nodata || !metadata.gdal_items.empty();
}

void require_imagej_type(SampleType type) {
  if (type != SampleType::uint8 && type != SampleType::uint16 && type != SampleType::int16 &&
      type != SampleType::float32) {
    throw std::invalid_argument(
        std::string("ImageJ has uint8, uint16, int16 and float32 samples, not ") + name_of(type));
  }
}

// The layout of a page that holds all the channels of a slice, or nothing for a page for each.
std::optional<Layout> one_page_layout(const Description& picture, const WriteOptions& options,
                                      bool named_ome) {
  if (options.imagej) return std::nullopt;
  if (options.layout) return options.layout;
  const std::optional<TiffStyle> source = picture.metadata.tiff_style;
  const bool colours = colour_channels(picture.photometric) > 1 || picture.alpha != Alpha::none;
  if (named_ome && !colours) return std::nullopt;
  // ImageJ's RGB picture that has become floats: it opens those only as three channels.
  if (source == TiffStyle::imagej && bytes_of(picture.sample_type) > 2) return std::nullopt;
  if (source == TiffStyle::planar_page) return Layout::planar;
  if (source == TiffStyle::interleaved_page || colours) return Layout::interleaved;
  if (source) return std::nullopt;
  // GDAL sees the channels of one page as bands, and ImageJ cannot show these two types anyway.
  const bool not_for_imagej = is_for_gdal(picture.metadata) ||
                              picture.sample_type == SampleType::float64 ||
                              picture.sample_type == SampleType::int8;
  return not_for_imagej ? std::optional(Layout::planar) : std::nullopt;
}

}  // namespace

TiffPlan plan_tiff(const Description& picture, const WriteOptions& options, bool named_ome) {
  if (options.imagej) require_imagej_type(picture.sample_type);
  const Metadata& metadata = picture.metadata;
  const int channels = picture.channels_per_slice();
  const std::optional<Layout> layout = one_page_layout(picture, options, named_ome);
  TiffPlan plan;
  plan.samples_per_page = layout ? channels : 1;
  plan.interleaved = layout == Layout::interleaved && channels > 1;
  plan.pages = picture.channels / plan.samples_per_page;
  plan.names_for_gdal = plan.samples_per_page > 1 || (channels == 1 && is_for_gdal(metadata));
  plan.big_tiff = options.big_tiff;
  plan.compress = options.compress;

  const Features present = features_of(picture);
  const bool rgb = plan.interleaved && channels == 3 && picture.photometric == Photometric::rgb;
  const bool imagej_can =
      plan.samples_per_page == 1 || (rgb && picture.sample_type == SampleType::uint8);
  const bool has_axes =
      plan.pages > 1 || (present & (feature::slice_spacing | feature::time_step)) != 0;
  plan.ome = named_ome || (metadata.tiff_style == TiffStyle::ome && !options.imagej) ||
             (has_axes && !imagej_can);

  Features need_imagej = feature::plane_labels | feature::display_ranges | feature::calibration |
                         feature::value_unit | feature::origin | feature::length_unit;
  const bool indices =
      picture.sample_type == SampleType::uint8 ||
      (picture.sample_type == SampleType::uint16 && picture.photometric == Photometric::palette);
  if (!indices) need_imagej |= feature::colour_tables;
  if (!plan.ome && !plan.names_for_gdal) need_imagej |= feature::channel_names;
  const bool asked = options.imagej || metadata.tiff_style == TiffStyle::imagej;
  plan.imagej = imagej_can && (asked || has_axes || (present & need_imagej) != 0);
  // ImageJ splits RGB pages of 16 bits into channels, and other readers of its description do not.
  if (rgb && picture.sample_type == SampleType::uint16 && has_axes) plan.imagej = true;
  return plan;
}

}  // namespace img
