#include <img/writer.hpp>

#include "io/encoder.hpp"

#include <cctype>
#include <filesystem>
#include <stdexcept>

namespace img {

Format format_for(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension();
  for (char& c : extension) c = std::tolower(static_cast<unsigned char>(c));
  if (extension == ".tif" || extension == ".tiff") return Format::tiff;
  if (extension == ".png") return Format::png;
  if (extension == ".bmp") return Format::bmp;
  if (extension == ".csv") return Format::csv;
  throw std::invalid_argument("cannot write " + path +
                              ": the name must end in .tif, .tiff, .png, .bmp or .csv");
}

void write(const std::string& path, const Description& description, const void* samples,
           const WriteOptions& options) {
  const Format format = options.format ? *options.format : format_for(path);
  replace_file(path, [&](int descriptor) {
    const Description picture = validated(description, samples);
    const Raster raster(picture, samples, picture.layout);
    if (options.imagej && format != Format::tiff) {
      throw std::invalid_argument("only a TIFF can be written in ImageJ's style");
    }
    switch (format) {
      case Format::tiff:
        return encode_tiff(picture, raster, options, descriptor);
      case Format::png:
        return encode_png(picture, raster, sink_to(descriptor));
      case Format::bmp:
        return encode_bmp(picture, raster, sink_to(descriptor));
      case Format::csv:
        return encode_csv(picture, raster, sink_to(descriptor));
      case Format::jpeg:
        throw std::invalid_argument("JPEG is only read, because writing it would lose data");
    }
  });
}

}  // namespace img
