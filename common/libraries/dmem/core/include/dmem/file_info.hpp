// FileInfo: what a file said about its picture. Reading sets it, and writing passes it on.
#pragma once

#include <dmem/detail/shape.hpp>
#include <img/reader.hpp>

namespace dmem {

// img::Metadata adds channel_names, slice_spacing, time_step, calibration, nodata and the rest.
struct FileInfo : img::Metadata {
  img::Photometric photometric = img::Photometric::automatic;
  img::Alpha alpha = img::Alpha::none;
  std::optional<img::Resolution> resolution;  // which gives the size of a pixel

  // An image's `ch` counts every plane. With n = ch / depth / time_points, channel c of slice z at
  // time point t is plane (t * depth + z) * n + c.
  int depth = 1;
  int time_points = 1;

  int orientation = 1;

  // A sentence for each thing that the file held and the image does not.
  std::vector<std::string> notes;
};

namespace detail {

// For an image of that sample type.
inline FileInfo info_of(const img::Reader& reader, img::SampleType type) {
  const img::Description found = img::with_type(reader.description(), type);
  return {found.metadata, found.photometric, found.alpha,       found.resolution,
          found.depth,    found.time_points, found.orientation, reader.notes()};
}

inline img::Description describe(Shape shape, img::SampleType type, const FileInfo& info) {
  return {shape.w,
          shape.h,
          shape.ch,
          type,
          img::Layout::planar,
          info.photometric,
          info.alpha,
          info.resolution,
          info.depth,
          info.orientation,
          info.time_points,
          static_cast<const img::Metadata&>(info)};
}

}  // namespace detail
}  // namespace dmem
