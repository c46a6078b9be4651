// The caller's samples, in either layout, as the runs of interleaved pixels that codecs work in.
#pragma once

#include <img/description.hpp>

#include <cstdint>
#include <memory>

namespace img {

// Uninitialised, so that what a damaged file never fills takes no memory.
using Buffer = std::unique_ptr<std::uint8_t[]>;
inline Buffer make_buffer(std::size_t size_bytes) { return Buffer(new std::uint8_t[size_bytes]); }

// Part of a row, and some of its channels.
struct Run {
  int y = 0;
  int x = 0;
  int pixels = 0;
  int first_channel = 0;
  int channels = 0;
};

class Raster {
 public:
  // put() is for samples that may be changed.
  Raster(const Description& description, const void* samples, Layout layout);

  Run row(int y) const { return {y, 0, width_, 0, channels_}; }
  std::size_t size_bytes(const Run& run) const { return sample_bytes_ * run.pixels * run.channels; }

  // Whether the run lies in memory as codecs want it. If so, whole rows follow one another too.
  bool is_contiguous(const Run& run) const { return pixel_bytes_ == sample_bytes_ * run.channels; }
  std::uint8_t* address(const Run& run) const;

  void put(const Run& run, const void* interleaved) const;
  void get(const Run& run, void* interleaved) const;

 private:
  std::uint8_t* samples_;
  int width_;
  int channels_;
  std::size_t sample_bytes_;
  std::size_t pixel_bytes_;    // from one pixel to the next
  std::size_t channel_bytes_;  // from one channel to the next
};

}  // namespace img
