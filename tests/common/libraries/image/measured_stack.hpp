// A small stack with every kind of metadata that an OME-TIFF of ours keeps.
#pragma once

#include <img/description.hpp>

inline img::Description measured_stack() {
  img::Description stack{3, 2, 8, img::SampleType::uint16, img::Layout::planar};
  stack.depth = stack.time_points = 2;
  stack.resolution = img::Resolution::from_pixel_size_um(0.325, 0.65);
  stack.orientation = 3;
  img::Metadata& metadata = stack.metadata;
  metadata.channel_names = {"DAPI\nimages=1", "\u03b1 <\"a\" & 'b'> \U0001f9ec"};
  metadata.display_ranges = {{10, 4000}, {0.5, 99}};
  metadata.slice_spacing = img::Quantity{3.5, "um"};
  metadata.time_step = img::Quantity{40, "ms"};
  metadata.calibration = img::Calibration{1, {0.1, 2, 1e-7}, true};
  metadata.value_unit = "\u00b5mol\nslices=9";
  metadata.geotiff = {{30, 30, 0}, {0, 0, 0, 5e5, 4e6, 0}, {}, {1, 1, 0, 0}, {6378137}, "WGS 84|"};
  metadata.nodata = 65535;
  metadata.gdal_items = {{"SENSOR", "a < b"}};
  metadata.comment = "two lines\nof text";
  metadata.imagej_properties = {{"mode", "color"}, {"xorigin", "4"}};
  return stack;
}
