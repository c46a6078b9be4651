// The caller's samples, in either layout, as the runs of interleaved pixels that codecs work in.
// Runs are placed as in the file's whole stack, of which the caller may hold only a selection.
#pragma once

#include <img/memory.hpp>

#include "io/selection.hpp"

#include <cstdint>
#include <memory>

namespace img {

// Uninitialised, so that what a damaged file never fills takes no memory.
using Buffer = std::unique_ptr<std::uint8_t[]>;
inline Buffer make_buffer(std::size_t size_bytes) {
  Buffer buffer(new std::uint8_t[size_bytes]);
  prefer_huge_pages(buffer.get(), size_bytes);
  return buffer;
}

// Part of a row, in some of the channels of one slice.
struct Run {
  int y = 0;
  int x = 0;
  int pixels = 0;
  int first_plane = 0;
  int channels = 0;
};

class Raster {
 public:
  // put() is for samples that may be changed.
  Raster(const Description& whole, const void* samples, Layout layout, const Selection& part);
  Raster(const Description& whole, const void* samples)
      : Raster(whole, samples, whole.layout, Selection::all_of(whole)) {}

  const Selection& selection() const { return part_; }
  std::size_t sample_bytes() const { return sample_bytes_; }

  // In every channel of the first slice.
  Run row(int y) const { return {y, 0, file_width_, 0, file_channels_}; }
  std::size_t size_bytes(const Run& run) const { return sample_bytes_ * run.pixels * run.channels; }

  // Whether the selection has any of this run, or of the same run in the `rows` from there down.
  bool wants(const Run& run, int rows) const;

  // Where those rows lie, if all are selected and form one piece as codecs want it. Otherwise null.
  std::uint8_t* contiguous(const Run& run, int rows) const;

  // The samples, if they are the whole stack, one plane after another. Otherwise null.
  std::uint8_t* whole_planes() const { return has_whole_planes_ ? samples_ : nullptr; }

  // Whether the samples of one plane lie between those of others.
  bool is_interleaved() const { return pixel_bytes_ != sample_bytes_; }

  // These pass over what is not selected.
  void put(const Run& run, const void* interleaved) const;
  void get(const Run& run, void* interleaved) const;

 private:
  // The selected part of a run.
  struct Piece {
    std::uint8_t* address = nullptr;
    std::size_t offset_bytes = 0;  // in the run
    int pixels = 0;
    int channels = 0;
  };
  Piece piece_of(const Run& run) const;

  std::uint8_t* samples_;
  Selection part_;
  int file_width_;
  int file_channels_;
  int file_slices_;
  std::size_t sample_bytes_;
  std::size_t pixel_bytes_;    // from one pixel to the next
  std::size_t channel_bytes_;  // from one channel to the next
  bool has_whole_planes_;
};

// Between the two byte orders.
void swap_bytes(void* samples, std::size_t size_bytes, std::size_t sample_bytes);

}  // namespace img
