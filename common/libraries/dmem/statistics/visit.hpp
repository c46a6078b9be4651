// Visiting every sample of a plane with no more blocks than the card runs at once.
#pragma once

#include <algorithm>

#include "../kernel_pieces/operands.hpp"

namespace dmem::detail {

constexpr int visiting_threads = 256;
constexpr int visiting_warps = visiting_threads / warp_lanes;
constexpr int visited_rows = 4;

// A plane is cut into patches, each of which a warp loads at once.
template <typename T>
struct Patches {
  static constexpr int n = widest_run<T>;

  D_data<T> image;
  bool is_aligned;
  Tiles all;    // a plane's patches
  Tiles whole;  // all but the slow ones
  Tiles tiles;  // `across` blocks for each plane

  Patches(const Planes& planes, int blocks_on_multiprocessor)
      : image(view_as<T>(planes)),
        is_aligned(has_aligned_rows(planes)),
        all(tiles_of({image.w, image.h, 1}, warp_lanes * n, visited_rows)),
        whole{sizeof(T) == 1 ? std::max<unsigned>(image.w / (warp_lanes * n), 1) : all.across,
              all.down},
        tiles{static_cast<unsigned>(
                  std::clamp(blocks_on_multiprocessor * multiprocessors() / image.ch, 1,
                             divide_up(all.blocks(), visiting_warps))),
              1, static_cast<unsigned>(image.ch)} {}

  // A patch's column and row. A narrower last column of bytes can be slow to load. Its patches are
  // numbered first, so that they go to different warps.
  __device__ int2 place_of(unsigned patch) const {
    const unsigned narrow = (all.across - whole.across) * all.down;
    if (patch < narrow) return make_int2(whole.across, patch);
    const unsigned row = whole.by_across.quotient(patch - narrow);
    return make_int2(patch - narrow - row * whole.across, row);
  }

  // For each of this warp's patches, calls visit(each), where each(action) calls action(sample) for
  // this thread's samples of the patch.
  template <typename Visit>
  __device__ void for_each(Visit visit) const {
    const int3 tile = tiles.mine();
    for (unsigned patch = tile.x * visiting_warps + threadIdx.x / warp_lanes;
         patch < all.across * all.down; patch += tiles.across * visiting_warps) {
      const int2 place = place_of(patch);
      const int top = place.y * visited_rows;
      const auto share = Share<n>::of_lane(place.x * warp_lanes * n, image.w, is_aligned);
      const int rows = image.h - top;
      Run<T, n> runs[visited_rows];
      share.load(image.row(top, tile.z), image.pitch, rows, runs);
      visit([&](auto action) {
        if (share.is_run && rows >= visited_rows) {
#pragma unroll
          for (int i = 0; i < visited_rows * n; ++i) action(runs[i / n][i % n]);
          return;
        }
#pragma unroll
        for (int i = 0; i < visited_rows * n; ++i) {
          if (i / n < rows && i % n < share.count) action(runs[i / n][i % n]);
        }
      });
    }
  }
};

}  // namespace dmem::detail
