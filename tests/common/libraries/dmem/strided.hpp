// An image at any address and with any pitch, with marked bytes around and between its rows.
#pragma once

#include <algorithm>
#include "support.hpp"

struct Placing {
  int offset;   // samples from an aligned address to the first row
  int padding;  // samples after each row; -1 for as many as align the next
};

constexpr Placing placings[] = {{0, -1}, {0, 0}, {1, -1}, {3, 2}};

template <typename T>
class Strided {
 public:
  Strided(int w, int h, int ch, Placing placing, const Bytes& samples = {})
      : row_bytes_(sizeof(T) * w),
        pitch_(placing.padding < 0 ? (row_bytes_ + 63) / 64 * 64
                                   : row_bytes_ + sizeof(T) * placing.padding),
        first_(margin + sizeof(T) * placing.offset),
        rows_(static_cast<std::size_t>(h) * ch) {
    memory_.open_1d(static_cast<int>(first_ + pitch_ * rows_ + margin));
    std::fill_n(memory_.h_data.ptr, memory_.h_data.size(), mark);
    for (std::size_t y = 0; y < rows_ && !samples.empty(); ++y) {
      std::copy_n(&samples[y * row_bytes_], row_bytes_, memory_.h_data.ptr + first_ + y * pitch_);
    }
    memory_.h2d();
    view = {reinterpret_cast<T*>(memory_.d_data.ptr + first_), pitch_, w, h, ch};
  }

  // The rows, packed. Fails the test if anything else was written.
  Bytes bytes() {
    memory_.d2h();
    Bytes rest = host_bytes(memory_.h_data);
    Bytes packed;
    for (std::size_t y = 0; y < rows_; ++y) {
      unsigned char* row = &rest[first_ + y * pitch_];
      packed.insert(packed.end(), row, row + row_bytes_);
      std::fill_n(row, row_bytes_, mark);
    }
    const bool only_rows_were_written = rest == Bytes(rest.size(), mark);
    CHECK(only_rows_were_written);
    return packed;
  }

  std::vector<T> samples() {
    const Bytes packed = bytes();
    std::vector<T> values(packed.size() / sizeof(T));
    std::memcpy(values.data(), packed.data(), packed.size());
    return values;
  }

  dmem::D_data<T> view;

 private:
  static constexpr std::size_t margin = 64;
  static constexpr unsigned char mark = 0xFF;  // as a float, NaN

  std::size_t row_bytes_;
  std::size_t pitch_;
  std::size_t first_;
  std::size_t rows_;
  D_mem<std::uint8_t> memory_;
};

// Each placing of the input beside each of the output.
template <typename Action>
void for_placings(Action action) {
  for (const Placing from : placings) {
    for (const Placing to : placings) {
      INFO("input " << from.offset << "," << from.padding << " output " << to.offset << ","
                    << to.padding);
      action(from, to);
    }
  }
}

inline Bytes noise_bytes(std::size_t count, unsigned seed = 1) {
  std::mt19937 random(seed);
  Bytes bytes(count);
  for (unsigned char& byte : bytes) byte = random();
  return bytes;
}
