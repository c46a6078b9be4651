#include "io/raster.hpp"

#include <cstring>

namespace img {
namespace {

template <std::size_t Size>
void copy_each(std::uint8_t* to, std::size_t to_step_bytes, const std::uint8_t* from,
               std::size_t from_step_bytes, int count) {
  for (int i = 0; i < count; ++i) {
    std::memcpy(to + i * to_step_bytes, from + i * from_step_bytes, Size);
  }
}

auto copier(std::size_t sample_bytes) {
  if (sample_bytes == 1) return copy_each<1>;
  if (sample_bytes == 2) return copy_each<2>;
  return sample_bytes == 4 ? copy_each<4> : copy_each<8>;
}

}  // namespace

Raster::Raster(const Description& description, const void* samples, Layout layout)
    : samples_(static_cast<std::uint8_t*>(const_cast<void*>(samples))),
      width_(description.width),
      channels_(description.channels),
      sample_bytes_(bytes_of(description.sample_type)),
      pixel_bytes_(layout == Layout::planar ? sample_bytes_ : sample_bytes_ * channels_),
      channel_bytes_(layout == Layout::planar ? sample_bytes_ * width_ * description.height
                                              : sample_bytes_) {}

std::uint8_t* Raster::address(const Run& run) const {
  return samples_ + (static_cast<std::size_t>(run.y) * width_ + run.x) * pixel_bytes_ +
         run.first_channel * channel_bytes_;
}

void Raster::put(const Run& run, const void* interleaved) const {
  if (is_contiguous(run)) {
    std::memcpy(address(run), interleaved, size_bytes(run));
    return;
  }
  const auto* from = static_cast<const std::uint8_t*>(interleaved);
  for (int c = 0; c < run.channels; ++c) {
    copier(sample_bytes_)(address(run) + c * channel_bytes_, pixel_bytes_, from + c * sample_bytes_,
                          sample_bytes_ * run.channels, run.pixels);
  }
}

void Raster::get(const Run& run, void* interleaved) const {
  if (is_contiguous(run)) {
    std::memcpy(interleaved, address(run), size_bytes(run));
    return;
  }
  auto* to = static_cast<std::uint8_t*>(interleaved);
  for (int c = 0; c < run.channels; ++c) {
    copier(sample_bytes_)(to + c * sample_bytes_, sample_bytes_ * run.channels,
                          address(run) + c * channel_bytes_, pixel_bytes_, run.pixels);
  }
}

}  // namespace img
