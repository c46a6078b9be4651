// 8-bit PNG and BMP files from an Image8, which is all that a test's report needs.
#include <img/files.hpp>

#include "io/encoder.hpp"

namespace img {
namespace {

using Encode = void (*)(const Description&, const Raster&, const Sink&);

void encode_image(const Image8& image, Encode encode, const Sink& sink) {
  const Description picture = validated(describe(image), image.data());
  encode(picture, Raster(picture, image.data(), picture.layout), sink);
}

std::vector<std::uint8_t> in_memory(const Image8& image, Encode encode) {
  std::vector<std::uint8_t> file;
  encode_image(image, encode, [&](const void* bytes, std::size_t count) {
    const auto* first = static_cast<const std::uint8_t*>(bytes);
    file.insert(file.end(), first, first + count);
  });
  return file;
}

void on_disk(const std::string& path, const Image8& image, Encode encode) {
  replace_file(path, [&](int descriptor) { encode_image(image, encode, sink_to(descriptor)); });
}

}  // namespace

std::vector<std::uint8_t> encode_png(const Image8& image) { return in_memory(image, encode_png); }
std::vector<std::uint8_t> encode_bmp(const Image8& image) { return in_memory(image, encode_bmp); }
void write_png(const std::string& path, const Image8& image) { on_disk(path, image, encode_png); }
void write_bmp(const std::string& path, const Image8& image) { on_disk(path, image, encode_bmp); }

}  // namespace img
