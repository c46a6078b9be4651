// An array whose dimensions may be in any order, as NumPy and tifffile store them.
#pragma once

#include "io/decoder.hpp"

#include <array>
#include <functional>

namespace img {

class ArrayOrder {
 public:
  static constexpr std::string_view letters = "TZCYX";
  using Position = std::array<int, 5>;  // in the order of the letters

  // Consecutive samples of the array, as they are to be delivered.
  struct Window {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    const std::uint8_t* samples = nullptr;
  };

  // Whether each dimension has a letter of its own.
  static bool are_valid(std::string_view axes);

  // The slowest dimension comes first. Refuses sides that no picture has.
  ArrayOrder(std::string axes, const std::vector<std::int64_t>& sides);

  const std::string& axes() const { return axes_; }
  std::uint64_t sample_count() const { return sample_count_; }
  Shape shape(SampleType type) const;

  std::uint64_t index_of(const Position& at) const;
  int plane_at(const Position& at) const;

  // Visits the selected samples in the order of the file. `load` gives a window that has the sample
  // of that index, and which stays valid until the next call.
  void read(const Raster& raster, const std::function<Window(std::uint64_t)>& load) const;

 private:
  std::string axes_;
  Position sides_{1, 1, 1, 1, 1};
  std::array<std::uint64_t, 5> strides_{};
  std::uint64_t sample_count_ = 1;
};

}  // namespace img
