// One block for each tile of each channel. Blocks are numbered along x alone, because a grid has
// room for only 65,535 along y and z.
#pragma once

#include <climits>

#include <dmem/detail/checks.hpp>

namespace dmem::detail {

constexpr int divide_up(int count, int by) { return (count - 1) / by + 1; }

// Divides a number below 2^31 by multiplying it, in 3 instructions where a GPU's division takes 20.
class Divisor {
 public:
  explicit Divisor(unsigned by) {
    while (std::uint64_t{1} << shift_ < by) ++shift_;
    factor_ = static_cast<unsigned>((std::uint64_t{1} << (32 + shift_)) / by + 1);  // less 2^32
  }

  __device__ unsigned quotient(unsigned of) const { return (__umulhi(of, factor_) + of) >> shift_; }

 private:
  unsigned factor_;
  unsigned shift_ = 0;
};

struct Tiles {
  unsigned across;
  unsigned down;
  unsigned channels = 1;
  Divisor by_across{across};
  Divisor by_down{down};

  unsigned blocks() const {
    if (std::uint64_t{across} * down > INT_MAX / channels) {
      throw std::invalid_argument("the image needs more blocks than a launch can have");
    }
    return across * down * channels;
  }

  // This block's column, row and channel of tiles.
  __device__ int3 mine() const {
    const unsigned row = by_across.quotient(blockIdx.x);
    const unsigned channel = by_down.quotient(row);
    return make_int3(blockIdx.x - row * across, row - channel * down, channel);
  }
};

inline Tiles tiles_of(Shape shape, int tile_w, int tile_h) {
  return {static_cast<unsigned>(divide_up(shape.w, tile_w)),
          static_cast<unsigned>(divide_up(shape.h, tile_h)), static_cast<unsigned>(shape.ch)};
}

// For kernels that look beyond the edge with int coordinates.
inline void require_room_for_halo(Shape shape, const char* function) {
  constexpr int longest = 1 << 30;
  if (shape.w <= longest && shape.h <= longest) return;
  throw std::invalid_argument(std::string(function) + ": a side of " + shape.text() +
                              " is longer than " + std::to_string(longest));
}

}  // namespace dmem::detail
