// 8-bit PNG and BMP files from an Image8, which is all that a test's report needs.
#include <img/files.hpp>

#include "io/encoder.hpp"

namespace img {
namespace {

void encode_image(const Image8& image, Format format, const Sink& sink) {
  const Description picture = validated(describe(image), format);
  const Raster raster(picture, image.data());
  format == Format::png ? encode_png(picture, raster, sink) : encode_bmp(picture, raster, sink);
}

std::vector<std::uint8_t> in_memory(const Image8& image, Format format) {
  std::vector<std::uint8_t> file;
  encode_image(image, format, [&](const void* bytes, std::size_t count) {
    const auto* first = static_cast<const std::uint8_t*>(bytes);
    file.insert(file.end(), first, first + count);
  });
  return file;
}

void on_disk(const std::string& path, const Image8& image, Format format) {
  replace_file(path, [&](int descriptor) { encode_image(image, format, sink_to(descriptor)); });
}

}  // namespace

std::vector<std::uint8_t> encode_png(const Image8& image) { return in_memory(image, Format::png); }
std::vector<std::uint8_t> encode_bmp(const Image8& image) { return in_memory(image, Format::bmp); }
void write_png(const std::string& path, const Image8& image) { on_disk(path, image, Format::png); }
void write_bmp(const std::string& path, const Image8& image) { on_disk(path, image, Format::bmp); }

}  // namespace img
