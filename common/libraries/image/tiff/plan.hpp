// How a picture is laid out in a TIFF, so that the programs it is meant for open it correctly.
#pragma once

#include <img/writer.hpp>

#include "io/encoder.hpp"

namespace img {

struct TiffPlan {
  int samples_per_page = 1;
  bool interleaved = false;  // only if there are several
  int pages = 1;

  // The descriptions. With both, the OME-XML comes first, as in Micro-Manager's files: readers of
  // OME take the first, and ImageJ takes the last.
  bool ome = false;
  bool imagej = false;
  bool names_for_gdal = false;  // the channel names are band descriptions

  bool big_tiff = false;
  bool compress = false;
};

// The photometric must not be automatic. Refuses an option that the picture cannot follow.
TiffPlan plan_tiff(const Description& picture, const WriteOptions& options, bool named_ome);

// Returns what the file keeps. Adds to `losses` what some reader will not see.
Features encode_tiff(const Description& picture, const Raster& raster, const TiffPlan& plan,
                     int descriptor, std::vector<std::string>& losses);

}  // namespace img
