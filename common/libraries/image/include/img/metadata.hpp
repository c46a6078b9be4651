// What turns samples into measurements, and how they are meant to be shown. Reading fills in what
// the file states. Writing stores what the format can hold, and names the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace img {

// Lengths are in "nm", "um", "mm", "cm", "m" and so on, and times in "ms", "s", "min" and "h".
// Any other unit keeps the name that the file gave it. The unit is empty if the file gave none.
struct Quantity {
  double value = 0;
  std::string unit{};
};

// ImageJ's function from a stored sample to a measured value.
struct Calibration {
  // As ImageJ numbers them. 0 to 3 are the polynomials c0 + c1 x + c2 x^2 and so on.
  int function = 0;
  std::vector<double> coefficients{};
  bool clip_at_zero = false;

  // Whether this is the way in which ImageJ keeps int16 values in uint16 samples.
  bool is_signed_16() const {
    return function == 0 && coefficients.size() >= 2 && coefficients[0] == -32768 &&
           coefficients[1] == 1 && !clip_at_zero;
  }
};

// Each part runs from 0 to 65535.
struct TableColour {
  std::uint16_t red = 0;
  std::uint16_t green = 0;
  std::uint16_t blue = 0;
  std::uint16_t alpha = 65535;
};
using ColourTable = std::vector<TableColour>;

// The values that are shown as the darkest and the brightest.
struct DisplayRange {
  double low = 0;
  double high = 0;
};

// The values of GeoTIFF's tags. A tag that the file lacks is empty.
struct GeoTiff {
  std::vector<double> pixel_scale{};
  std::vector<double> tie_points{};      // six numbers each: column, row, 0, x, y, z
  std::vector<double> transformation{};  // a 4 x 4 matrix, row by row
  std::vector<std::uint16_t> keys{};     // these three name the coordinate system
  std::vector<double> key_numbers{};
  std::string key_text{};
  std::vector<double> rpc{};  // a satellite's rational polynomial coefficients

  bool empty() const {
    return pixel_scale.empty() && tie_points.empty() && transformation.empty() && keys.empty() &&
           rpc.empty();
  }
};

// One entry of GDAL's metadata, such as a band's scale or offset.
struct GdalItem {
  std::string name{};
  std::string value{};
  int channel = -1;  // -1 stands for the whole image
  std::string role{};
  std::string domain{};
};

// How a TIFF arranges its channels.
enum class TiffStyle {
  interleaved_page,  // all in one page, pixel by pixel
  planar_page,       // all in one page, plane by plane
  imagej,            // a page for each, with ImageJ's description
  ome,               // a page for each, with OME-XML
};

// The file that a picture was read from. write() will not replace it by fewer planes.
struct SourceFile {
  std::uint64_t identity = 0;
  std::int64_t planes = 0;
};

struct Metadata {
  // Each of these three is empty, or has an entry for each channel of one slice.
  std::vector<std::string> channel_names{};
  std::vector<ColourTable> colour_tables{};
  std::vector<DisplayRange> display_ranges{};

  std::vector<std::string> plane_labels{};  // empty, or one for every plane of the stack

  // The size of a pixel is in the resolution. This is the unit in which the file stated it.
  std::string length_unit{};
  std::optional<Quantity> slice_spacing{};
  std::optional<Quantity> time_step{};

  std::optional<Calibration> calibration{};
  std::string value_unit{};  // of the samples, after any calibration

  GeoTiff geotiff{};
  std::optional<double> nodata{};  // the value of a sample that was not measured
  std::vector<GdalItem> gdal_items{};

  std::vector<std::uint8_t> icc_profile{};
  std::string comment{};

  // The other lines of ImageJ's description, such as xorigin and fps, as ImageJ spells them.
  std::vector<std::pair<std::string, std::string>> imagej_properties{};

  std::optional<TiffStyle> tiff_style{};  // of the source, which a TIFF is written in again
  SourceFile source{};
};

}  // namespace img
