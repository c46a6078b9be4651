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
#include <vector>

namespace img {

struct WriteOptions {
  std::optional<Format> format{};  // by default, format_for(path)

  // The next four are for TIFF. By default it has the style of the file that the picture came from,
  // and a new picture whose channels are not colours has ImageJ's.
  bool imagej = false;             // a page for each channel, as ImageJ keeps them
  bool big_tiff = false;           // BigTIFF even if the file would stay below 4 GiB
  std::optional<Layout> layout{};  // all the channels of a slice in one page, in this layout
  bool compress = false;           // with Deflate, which loses nothing

  // Replace a file that was read, even though this picture has less than that file holds.
  bool replace_source = false;

  // If set, it receives a sentence for each thing in the description that the file does not keep.
  std::vector<std::string>* losses = nullptr;
};

// From the extension, in either case: .tif, .tiff, .png, .bmp, .csv, .pgm, .ppm or .npy.
Format format_for(const std::string& path);

// The layout of samples that write() takes fastest, because the file will have it.
Layout stored_layout(const std::string& path, const Description& description,
                     const WriteOptions& options = {});

// `samples` are description.size_bytes() long. Creates missing folders.
//
//   TIFF, CSV, NPY   every type, any number of channels, slices and time points
//   PNG              uint8 or uint16; 1 to 4 channels, of which a second or fourth is shown as
//   alpha BMP              uint8; 1, 3 or 4 channels PGM, PPM         uint8 or uint16; 1 channel
//   and 3 channels
void write(const std::string& path, const Description& description, const void* samples,
           const WriteOptions& options = {});

}  // namespace img
