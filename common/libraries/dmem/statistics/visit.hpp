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
  unsigned across;
  unsigned in_plane;
  Tiles tiles;  // `across` blocks for each plane

  Patches(const Planes& planes, int blocks_on_multiprocessor)
      : image(view_as<T>(planes)),
        is_aligned(has_aligned_rows(planes)),
        across(divide_up(image.w, warp_lanes * n)),
        in_plane(Tiles{across, static_cast<unsigned>(divide_up(image.h, visited_rows))}.blocks()),
        tiles{static_cast<unsigned>(
                  std::clamp(blocks_on_multiprocessor * multiprocessors() / image.ch, 1,
                             divide_up(in_plane, visiting_warps))),
              1, static_cast<unsigned>(image.ch)} {}

  // For each of this warp's patches, calls visit(each), where each(action) calls action(sample) for
  // this thread's samples of the patch.
  template <typename Visit>
  __device__ void for_each(Visit visit) const {
    const int3 tile = tiles.mine();
    for (unsigned patch = tile.x * visiting_warps + threadIdx.x / warp_lanes; patch < in_plane;
         patch += tiles.across * visiting_warps) {
      const int top = patch / across * visited_rows;
      const auto share = Share<n>::of_lane(patch % across * warp_lanes * n, image.w, is_aligned);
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
