// Inputs and observations that the tests of the file formats share.
#pragma once

#include <img/files.hpp>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include <harness/catch.hpp>

#include <cstring>
#include <fstream>
#include <random>
#include <stdexcept>

using File = std::vector<std::uint8_t>;

inline img::Image8 random_image(int width, int height, int channels) {
  std::mt19937 random(width * 10007 + height * 101 + channels);
  img::Image8 image(width, height, channels);
  for (std::uint8_t& sample : image.samples) sample = random();
  return image;
}

inline img::Image8 image_of(int width, int height, int channels, const File& samples) {
  img::Image8 image(width, height, channels);
  image.samples = samples;
  return image;
}

inline File operator+(File first, const File& second) {
  for (const std::uint8_t byte : second) first.push_back(byte);
  return first;
}

// The message of the std::runtime_error that the action throws, or nothing.
template <typename Action>
std::string failure_of(Action action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

// Catch2 shows the whole message when this fails.
#define CHECK_MENTIONS(text, part)                          \
  [](const std::string& whole, const std::string& sought) { \
    INFO(whole << "\nlooking for: " << sought);             \
    CHECK(sys::contains(whole, sought));                    \
  }(text, part)

inline File random_bytes(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  File bytes(count);
  for (std::uint8_t& byte : bytes) byte = random();
  return bytes;
}

template <typename T>
File bytes_of(const std::vector<T>& values) {
  File bytes(sizeof(T) * values.size());
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

// The samples, which are in the description's layout, in that one.
inline File in_layout(const img::Description& shape, const File& samples, img::Layout layout) {
  if (layout == shape.layout) return samples;
  const std::size_t size = img::bytes_of(shape.sample_type);
  const std::size_t pixels = static_cast<std::size_t>(shape.width) * shape.height;
  const std::size_t rows = layout == img::Layout::planar ? pixels : shape.channels;
  const std::size_t columns = shape.sample_count() / rows;
  File transposed(samples.size());
  for (std::size_t i = 0; i < shape.sample_count(); ++i) {
    std::memcpy(&transposed[(i % columns * rows + i / columns) * size], &samples[i * size], size);
  }
  return transposed;
}

inline File samples_of(img::Reader&& reader, img::Layout layout = img::Layout::interleaved) {
  File samples(reader.description().size_bytes(), 0xa5);
  reader.read(samples.data(), samples.size(), layout);
  return samples;
}

// Reads a random choice of region, channel, slice and frame, and compares it with the whole.
inline void check_random_part(const std::string& path, const img::Description& shape,
                              const File& samples, std::mt19937& random) {
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  const auto maybe = [&](int count) {
    return below(2) ? std::optional(below(count)) : std::nullopt;
  };
  img::Region region{0, 0, shape.width, shape.height};
  if (below(2)) region.x = below(shape.width), region.width = 1 + below(shape.width - region.x);
  if (below(2)) region.y = below(shape.height), region.height = 1 + below(shape.height - region.y);
  const int channels = shape.channels_per_slice();
  img::ReadOptions options{{}, maybe(shape.depth), maybe(shape.time_points)};
  options.channel = maybe(channels);
  options.region = region;

  const File planes = in_layout(shape, samples, img::Layout::planar);
  const std::size_t size = img::bytes_of(shape.sample_type);
  File expected;
  for (int plane = 0; plane < shape.channels; ++plane) {
    const int c = plane % channels, z = plane / channels % shape.depth,
              t = plane / channels / shape.depth;
    if (c != options.channel.value_or(c) || z != options.slice.value_or(z) ||
        t != options.frame.value_or(t)) {
      continue;
    }
    for (int y = region.y; y < region.y + region.height; ++y) {
      const auto* row = &planes[((plane * shape.height + y) * shape.width + region.x) * size];
      expected.insert(expected.end(), row, row + region.width * size);
    }
  }
  img::Description part = img::Reader(path, options).description();
  REQUIRE(part.size_bytes() == expected.size());
  part.layout = img::Layout::planar;
  const img::Layout layout = below(2) ? img::Layout::planar : img::Layout::interleaved;
  CHECK((samples_of(img::Reader(path, options), layout) == in_layout(part, expected, layout)));
}

// The message of the std::invalid_argument that the action throws, or nothing.
template <typename Action>
std::string objection_to(Action action) {
  try {
    action();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

// Writes the file, and returns what it does not keep.
inline std::vector<std::string> losses_of(const std::string& path, const img::Description& shape,
                                          const void* samples, img::WriteOptions options = {}) {
  std::vector<std::string> losses{"the library must replace this"};
  options.losses = &losses;
  img::write(path, shape, samples, options);
  return losses;
}

// A file on disk whose name says nothing about its format.
class Scratch {
 public:
  std::string path(const std::string& name = "picture.dat") const { return folder_.path() / name; }

  std::string holding(std::string_view content) const {
    std::filesystem::remove(path());  // or ext4 would wait for the disk
    std::ofstream(path(), std::ios::binary) << content;
    return path();
  }

  img::Image8 read_rgb(const File& content) const {
    return img::read_rgb(holding(std::string(content.begin(), content.end())));
  }

  std::string refusal(const File& content) const {
    return failure_of([&] { read_rgb(content); });
  }

 private:
  sys::TempDir folder_;
};
