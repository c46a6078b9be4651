// What the encoders share. They throw with the cause alone: std::invalid_argument for a picture
// that the format cannot hold, and otherwise std::runtime_error.
#pragma once

#include <img/writer.hpp>

#include "io/raster.hpp"

#include <functional>

namespace img {

// Takes a file's bytes in order.
using Sink = std::function<void(const void* bytes, std::size_t count)>;
Sink sink_to(int descriptor);

// Each takes a description that has been through validated().
void encode_png(const Description& picture, const Raster& raster, const Sink& sink);
void encode_bmp(const Description& picture, const Raster& raster, const Sink& sink);
void encode_csv(const Description& picture, const Raster& raster, const Sink& sink);
void encode_tiff(const Description& picture, const Raster& raster, const WriteOptions& options,
                 int descriptor);

// Checked, and with a photometric that is not automatic.
Description validated(Description picture, const void* samples);

int colour_channels(Photometric photometric);

// Refuses what PNG and BMP would show as something else.
void require_plain_colours(const Description& picture, Format format);

// Pixels a metre, or with no unit the two numbers as they are.
struct Density {
  std::uint32_t x, y;
};
Density density_of(const Resolution& resolution);

// Has `fill` write a new file beside `path`, and moves that into place if all went well. Puts the
// path in front of any error's message.
void replace_file(const std::string& path, const std::function<void(int descriptor)>& fill);

}  // namespace img
