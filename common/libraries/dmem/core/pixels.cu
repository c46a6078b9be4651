// The kernels for interleaved pixels: to planes, from planes, and the swap of red and blue.
#include <dmem/cuda_check.hpp>
#include <dmem/reorder.hpp>

#include "pixel_tiles.hpp"

namespace dmem::detail {
namespace {

constexpr int block_w = 128;

// For more channels than a tile has room for: a thread for each pixel.
template <typename T>
__global__ void move_pixel(Move move, Side<T> from, Side<T> to, Shape shape, Tiles tiles) {
  const int3 tile = tiles.mine();
  const std::size_t x = std::size_t{block_w} * tile.x + threadIdx.x;
  const int y = tile.y;
  if (x >= static_cast<std::size_t>(shape.w)) return;
  const std::size_t at = x * shape.ch;
  if (move == Move::to_planar) {
    for (int c = 0; c < shape.ch; ++c) to.row(y, c)[x] = from.row(y)[at + c];
  } else if (move == Move::to_interleaved) {
    for (int c = 0; c < shape.ch; ++c) to.row(y)[at + c] = from.row(y, c)[x];
  } else {
    const T red = from.row(y)[at];
    for (int c = 0; c < shape.ch; ++c) {
      to.row(y)[at + c] = c == 2 ? red : from.row(y)[c == 0 ? at + 2 : at + c];
    }
  }
}

// A group is 8 bytes of each channel. With 4, too few bytes are under way to fill the bus.
template <typename T>
constexpr int group_pixels = 8 / sizeof(T);

// How many pixels of a row come before the first at which a group can be stored in wide pieces.
// Single bytes cost far more to store than to load, so it is the output that gets aligned.
template <int Ch, typename T>
__device__ int pixels_before_aligned(const T* row) {
  constexpr unsigned alignment = alignof(Run<T, group_pixels<T> * Ch>);
  const unsigned gap = (0 - reinterpret_cast<std::uintptr_t>(row)) % alignment / sizeof(T);
  return Ch == 3 ? gap * 3 % group_pixels<T> : gap / Ch;  // 3 * 3 is 1, modulo 4 or 8
}

// Moves the first `count` pixels of a group, or all of them in wide accesses.
template <Move M, int Ch, bool Wide, typename T>
__device__ void move_group(Side<T> from, Side<T> to, std::size_t x, int y, int count) {
  constexpr int pixels = group_pixels<T>;
  Run<T, pixels * Ch> group{};
  if constexpr (M == Move::to_interleaved) {
#pragma unroll
    for (int c = 0; c < Ch; ++c) {
      const auto plane = load_run<pixels, Wide>(from.row(y, c) + x, count);
#pragma unroll
      for (int i = 0; i < pixels; ++i) group.set(i * Ch + c, plane[i]);
    }
  } else {
    group = load_run<pixels * Ch, Wide>(from.row(y) + x * Ch, count * Ch);
  }
  if constexpr (M == Move::swap) {
#pragma unroll
    for (int i = 0; i < pixels * Ch; i += Ch) {
      const T red = group[i];
      group.set(i, group[i + 2]);
      group.set(i + 2, red);
    }
  }
  if constexpr (M == Move::to_planar) {
#pragma unroll
    for (int c = 0; c < Ch; ++c) {
      Run<T, pixels> plane{};
#pragma unroll
      for (int i = 0; i < pixels; ++i) plane.set(i, group[i * Ch + c]);
      store_run<Wide>(to.row(y, c) + x, count, plane);
    }
  } else {
    store_run<Wide>(to.row(y) + x * Ch, count * Ch, group);
  }
}

// Three or four channels of narrow samples, a thread for each group. The last thread of a row takes
// the pixels before the first group.
template <Move M, int Ch, typename T>
__global__ void move_groups(Side<T> from, Side<T> to, int w, bool all_aligned, Tiles tiles) {
  constexpr int pixels = group_pixels<T>;
  const int3 tile = tiles.mine();
  const int y = tile.y;
  const unsigned thread = tile.x * block_w + threadIdx.x;
  // One branch, so that none lies between the loads.
  if (all_aligned && thread < static_cast<unsigned>(w) / pixels) {
    return move_group<M, Ch, true>(from, to, thread * pixels, y, pixels);
  }
  const int head = M == Move::to_planar ? 0 : pixels_before_aligned<Ch>(to.row(y));
  const bool takes_head = thread == (w - 1u) / pixels + 1;
  const std::size_t x = takes_head ? 0 : thread * pixels + head;
  if (x >= static_cast<std::size_t>(w)) return;
  move_group<M, Ch, false>(from, to, x, y,
                           min(w - static_cast<int>(x), takes_head ? head : pixels));
}

// Only the addresses, the pitches and a planar side's height are taken from the two sides.
template <Move M>
void launch(const Planes& from, const Planes& to, Shape shape, const char* function,
            cudaStream_t stream) {
  with_sample_size(from, function, [&](auto sample) {
    using T = decltype(sample);
    const auto side = [](const Planes& planes) {
      return Side<T>{static_cast<char*>(planes.ptr), planes.pitch_bytes, planes.plane_bytes()};
    };
    if constexpr (sizeof(T) <= 2) {
      if (shape.ch == 3 || shape.ch == 4) {
        const bool all_aligned = has_aligned_rows(from) && has_aligned_rows(to);
        const int threads = divide_up(shape.w, group_pixels<T>) + (all_aligned ? 0 : 1);
        const Tiles tiles = tiles_of({threads, shape.h, 1}, block_w, 1);
        const auto kernel = shape.ch == 3 ? move_groups<M, 3, T> : move_groups<M, 4, T>;
        kernel<<<tiles.blocks(), block_w, 0, stream>>>(side(from), side(to), shape.w, all_aligned,
                                                       tiles);
        return;
      }
    }
    if (shape.ch <= tile_runs) {
      const Groups groups(shape, widest_run<T>);
      move_tile<M><<<groups.blocks(), tile_threads, 0, stream>>>(side(from), side(to), groups);
      return;
    }
    const Tiles tiles = tiles_of({shape.w, shape.h, 1}, block_w, 1);
    move_pixel<<<tiles.blocks(), block_w, 0, stream>>>(M, side(from), side(to), shape, tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

// Checks interleaved rows, and returns them as one plane whose samples are whole pixels.
Planes as_pixels(const Planes& rows, const char* function) {
  rows.shape.checked_bytes(rows.sample_bytes);
  if (rows.pitch_bytes < rows.row_bytes() * rows.shape.ch) {
    throw std::invalid_argument(std::string(function) + ": a pitch of " +
                                std::to_string(rows.pitch_bytes) + " bytes is less than a row of " +
                                rows.shape.text());
  }
  if (rows.ptr == nullptr ||
      (reinterpret_cast<std::uintptr_t>(rows.ptr) | rows.pitch_bytes) % rows.sample_bytes != 0) {
    throw std::invalid_argument(std::string(function) + ": the interleaved rows need an address " +
                                "and a pitch that are multiples of " +
                                std::to_string(rows.sample_bytes) +
                                " bytes, and the address cannot be null");
  }
  return {rows.ptr,
          rows.pitch_bytes,
          {rows.shape.w, rows.shape.h, 1},
          rows.sample_bytes * rows.shape.ch};
}

}  // namespace

void reorder(const Planes& planes, int first_row, int rows, void* interleaved,
             std::size_t interleaved_pitch_bytes, bool to_planar, StreamRef stream) {
  const char* function = to_planar ? "to_planar" : "to_interleaved";
  require_usable(planes, function);
  const Shape shape{planes.shape.w, rows, planes.shape.ch};
  const Planes pixels{interleaved, interleaved_pitch_bytes, shape, planes.sample_bytes};
  require_apart(as_pixels(pixels, function), planes, function);
  Planes band = planes;
  band.ptr = static_cast<char*>(planes.ptr) + first_row * planes.pitch_bytes;
  if (to_planar) {
    launch<Move::to_planar>(pixels, band, shape, function, stream);
  } else {
    launch<Move::to_interleaved>(band, pixels, shape, function, stream);
  }
}

void swap_red_blue(const Planes& from, const Planes& to, StreamRef stream) {
  const char* function = "swap_red_blue";
  require_same_or_apart(as_pixels(from, function), as_pixels(to, function), function);
  if (from.shape.ch < 3) {
    throw std::invalid_argument("swap_red_blue: an image of " + from.shape.text() +
                                " has no blue; it takes at least 3 channels");
  }
  launch<Move::swap>(from, to, from.shape, function, stream);
}

}  // namespace dmem::detail
