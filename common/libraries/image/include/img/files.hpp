// Whole pictures from and to files. Errors are those of <img/reader.hpp> and <img/writer.hpp>.
#pragma once

#include <img/image.hpp>
#include <img/memory.hpp>
#include <img/reader.hpp>
#include <img/writer.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace img {

template <typename T>
Description describe(const Image<T>& image) {
  return {image.width, image.height, image.channels, sample_type_of<T>()};
}

// A black image with the description's size and planes.
template <typename T>
Image<T> image_for(const Description& picture) {
  Image<T> image;
  image.width = picture.width;
  image.height = picture.height;
  image.channels = picture.channels;
  image.samples = allocate_samples<T>(picture.sample_count());
  return image;
}

// The samples exactly, with every plane of a stack as a channel. A file of another sample type is
// an error that names both. An Image has no metadata; a Reader gives that too.
template <typename T>
Image<T> read(const std::string& path, const ReadOptions& options = {}) {
  Reader reader = open_exact(path, options, sample_type_of<T>());
  Image<T> image = image_for<T>(reader.description());
  reader.read(image.data(), image.size_bytes(), Layout::interleaved);
  return image;
}

// A file of any sample type: each value goes to the nearest that T has. `changed` receives the
// number of samples that were rounded or clamped.
template <typename T>
Image<T> read_converted(const std::string& path, const ReadOptions& options = {},
                        std::size_t* changed = nullptr) {
  Reader reader = open_converting(path, options, sample_type_of<T>());
  Image<T> image = image_for<T>(reader.description());
  const std::size_t count = reader.read_converted(image.data(), image.size_bytes(),
                                                  sample_type_of<T>(), Layout::interleaved);
  if (changed != nullptr) *changed = count;
  return image;
}

template <typename T>
void write(const std::string& path, const Image<T>& image, const WriteOptions& options = {}) {
  write(path, describe(image), image.data(), options);
}

// Any file as one picture to look at: three channels of 8 bits, the right way up, and through its
// colour tables. Of a stack, it is the first slice and frame unless the options choose another.
// docs/image-files.md says how the samples are scaled.
inline constexpr std::int64_t max_rgb_pixels = std::int64_t{1} << 28;
Image8 read_rgb(const std::string& path, const ReadOptions& options = {});
Image8 read_rgb(Reader& reader);

// The options, with the first series, slice and frame wherever they choose none.
ReadOptions one_picture(ReadOptions options);

// RGB, RGBA if the file has an alpha mask, or grey if its palette is the 256 greys in order.
Image8 decode_bmp(const std::vector<std::uint8_t>& file);

// The rest needs only the target `image_basics`.

std::vector<std::uint8_t> encode_png(const Image8& image);

// Three channels make the plainest BMP: a 54-byte header, then 24-bit BGR rows, bottom row first,
// each padded to a multiple of 4 bytes.
std::vector<std::uint8_t> encode_bmp(const Image8& image);

// Whatever the path's extension.
void write_png(const std::string& path, const Image8& image);
void write_bmp(const std::string& path, const Image8& image);

}  // namespace img
