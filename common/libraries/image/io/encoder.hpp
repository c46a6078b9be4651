// What the encoders share. They throw with the cause alone: std::invalid_argument for a picture
// that the format cannot hold, and otherwise std::runtime_error.
#pragma once

#include <img/writer.hpp>

#include "io/features.hpp"
#include "io/raster.hpp"

#include <functional>

namespace img {

// Takes a file's bytes in order.
using Sink = std::function<void(const void* bytes, std::size_t count)>;
Sink sink_to(int descriptor);

// Each takes a description that has been through validated(), and returns what the file keeps.
Features encode_png(const Description& picture, const Raster& raster, const Sink& sink);
Features encode_bmp(const Description& picture, const Raster& raster, const Sink& sink);
Features encode_csv(const Description& picture, const Raster& raster, const Sink& sink);
Features encode_npy(const Description& picture, const Raster& raster, const Sink& sink);
Features encode_netpbm(const Description& picture, const Raster& raster, Format format,
                       const Sink& sink);

// Checked, and with a photometric that is not automatic.
Description validated(Description picture, Format format);

// What a picture is taken for when nothing says what its channels mean.
Photometric usual_photometric(int channels, SampleType type);

int colour_channels(Photometric photometric);

// Refuses a stack, and alpha that PNG, BMP and Netpbm would show as something else.
void require_plain_picture(const Description& picture, Format format);

// Pixels a metre, or with no unit the two numbers as they are.
struct Density {
  std::uint32_t x, y;
};
Density density_of(const Resolution& resolution);

// Has `fill` write a new file beside `path`, and moves that into place if all went well. Puts the
// path in front of any error's message.
void replace_file(const std::string& path, const std::function<void(int descriptor)>& fill);

}  // namespace img
