// Writes a file from the caller's memory, in either layout:
//
//   img::write("out.tif", {width, height, channels, img::sample_type_of<float>(),
//                          img::Layout::planar}, pinned);
//
// A picture that the format cannot hold is a std::invalid_argument, and any other failure a
// std::runtime_error. Both read "cannot write PATH: CAUSE", and leave an older file as it was.
#pragma once

#include <img/description.hpp>

#include <optional>
#include <string>

namespace img {

struct WriteOptions {
  std::optional<Format> format{};  // by default, format_for(path)

  // The rest are for TIFF.
  bool imagej = false;             // a page for each channel, as ImageJ keeps them
  bool big_tiff = false;           // BigTIFF even if the file would stay below 4 GiB
  std::optional<Layout> layout{};  // in the file; by default, that of the samples
};

// From the extension, in either case: .tif, .tiff, .png, .bmp or .csv.
Format format_for(const std::string& path);

// `samples` are description.size_bytes() long. Creates missing folders.
//
//   TIFF, CSV   every type, and any number of channels
//   PNG         uint8 or uint16; 1 to 4 channels, of which a second or fourth is shown as alpha
//   BMP         uint8; 1, 3 or 4 channels
void write(const std::string& path, const Description& description, const void* samples,
           const WriteOptions& options = {});

}  // namespace img
