#include "io/raster.hpp"

#include <algorithm>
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

template <std::size_t Size>
void reverse_each(std::uint8_t* bytes, std::size_t size_bytes) {
  for (std::size_t i = 0; i < size_bytes; i += Size) std::reverse(bytes + i, bytes + i + Size);
}

}  // namespace

Raster::Raster(const Description& whole, const void* samples, Layout layout, const Selection& part)
    : samples_(static_cast<std::uint8_t*>(const_cast<void*>(samples))),
      part_(part),
      file_width_(whole.width),
      file_channels_(whole.channels_per_slice()),
      file_slices_(whole.depth),
      sample_bytes_(bytes_of(whole.sample_type)),
      pixel_bytes_(layout == Layout::planar ? sample_bytes_ : sample_bytes_ * part.planes()),
      channel_bytes_(layout == Layout::planar ? sample_bytes_ * part.columns.count * part.rows.count
                                              : sample_bytes_),
      has_whole_planes_(pixel_bytes_ == sample_bytes_ && part.planes() == whole.channels &&
                        part.columns.count == whole.width && part.rows.count == whole.height) {}

Raster::Piece Raster::piece_of(const Run& run) const {
  const int channel = run.first_plane % file_channels_;
  const int slice = run.first_plane / file_channels_ % file_slices_;
  const int frame = run.first_plane / file_channels_ / file_slices_;
  const Interval columns = part_.columns.overlap({run.x, run.pixels});
  const Interval channels = part_.channels.overlap({channel, run.channels});
  if (columns.count <= 0 || channels.count <= 0 || !part_.rows.contains(run.y) ||
      !part_.slices.contains(slice) || !part_.frames.contains(frame)) {
    return {};
  }
  const int slices_before =
      (frame - part_.frames.first) * part_.slices.count + (slice - part_.slices.first);
  const int plane = slices_before * part_.channels.count + (channels.first - part_.channels.first);
  const std::size_t pixel =
      static_cast<std::size_t>(run.y - part_.rows.first) * part_.columns.count +
      (columns.first - part_.columns.first);
  const std::size_t skipped =
      static_cast<std::size_t>(columns.first - run.x) * run.channels + (channels.first - channel);
  return {samples_ + pixel * pixel_bytes_ + plane * channel_bytes_, skipped * sample_bytes_,
          columns.count, channels.count};
}

bool Raster::wants(const Run& run, int rows) const {
  const Interval wanted = part_.rows.overlap({run.y, rows});
  return wanted.count > 0 &&
         piece_of({wanted.first, run.x, run.pixels, run.first_plane, run.channels}).pixels > 0;
}

std::uint8_t* Raster::contiguous(const Run& run, int rows) const {
  const Piece piece = piece_of(run);
  const bool whole = piece.pixels == run.pixels && piece.channels == run.channels;
  const bool rows_follow =
      rows == 1 || (run.pixels == part_.columns.count && rows <= part_.rows.end() - run.y);
  const bool packed = pixel_bytes_ == sample_bytes_ * run.channels;
  return whole && rows_follow && packed ? piece.address : nullptr;
}

void Raster::put(const Run& run, const void* interleaved) const {
  const Piece piece = piece_of(run);
  const auto* from = static_cast<const std::uint8_t*>(interleaved) + piece.offset_bytes;
  const std::size_t step_bytes = sample_bytes_ * run.channels;
  if (piece.channels == run.channels && pixel_bytes_ == step_bytes) {
    std::copy_n(from, step_bytes * piece.pixels, piece.address);
    return;
  }
  for (int c = 0; c < piece.channels; ++c) {
    copier(sample_bytes_)(piece.address + c * channel_bytes_, pixel_bytes_,
                          from + c * sample_bytes_, step_bytes, piece.pixels);
  }
}

void Raster::get(const Run& run, void* interleaved) const {
  const Piece piece = piece_of(run);
  auto* to = static_cast<std::uint8_t*>(interleaved) + piece.offset_bytes;
  const std::size_t step_bytes = sample_bytes_ * run.channels;
  if (piece.channels == run.channels && pixel_bytes_ == step_bytes) {
    std::copy_n(piece.address, step_bytes * piece.pixels, to);
    return;
  }
  for (int c = 0; c < piece.channels; ++c) {
    copier(sample_bytes_)(to + c * sample_bytes_, step_bytes, piece.address + c * channel_bytes_,
                          pixel_bytes_, piece.pixels);
  }
}

void swap_bytes(void* samples, std::size_t size_bytes, std::size_t sample_bytes) {
  auto* bytes = static_cast<std::uint8_t*>(samples);
  std::size_t done = 0;
  if (sample_bytes == 2) {
    // Four samples at a time, because ImageJ's own files all need this.
    constexpr std::uint64_t low_bytes = 0x00ff00ff00ff00ff;
    for (std::uint64_t four = 0; done + sizeof four <= size_bytes; done += sizeof four) {
      std::memcpy(&four, bytes + done, sizeof four);
      four = (four & low_bytes) << 8 | (four >> 8 & low_bytes);
      std::memcpy(bytes + done, &four, sizeof four);
    }
    reverse_each<2>(bytes + done, size_bytes - done);
  }
  if (sample_bytes == 4) reverse_each<4>(bytes, size_bytes);
  if (sample_bytes == 8) reverse_each<8>(bytes, size_bytes);
}

}  // namespace img
