// A thread follows a run of pixels through all slices, four slices at a time.
#include <dmem/projection.hpp>

#include "../kernel_pieces/operands.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int projecting_threads = 128;
constexpr int slices_at_once = 4;
constexpr int most_slices = 65536;  // so that a sum of 16-bit samples fits 32 bits

template <Projection P, typename T>
using Total = std::conditional_t<is_narrow<T>, unsigned,
                                 std::conditional_t<P == Projection::sum, double, float>>;

// `tiles` are those of `to`. A sum is multiplied by `scale`.
template <Projection P, typename T>
__global__ void __launch_bounds__(projecting_threads)
    project_runs(D_data<T> from, bool all_aligned, AnyOutput to, double scale, Tiles tiles) {
  constexpr int n = widest_run<T>;
  const int3 tile = tiles.mine();
  const int first = (tile.x * projecting_threads + threadIdx.x / warp_lanes * warp_lanes) * n;
  if (first >= to.w) return;
  const auto share = Share<n>::of_lane(first, to.w, all_aligned);
  const int channels = from.channels();
  const int first_plane = tile.z / channels * from.slices * channels + tile.z % channels;

  Total<P, T> totals[n] = {};
  for (int z = 0; z < from.slices; z += slices_at_once) {
    Run<T, n> runs[slices_at_once];  // past the last slice, that slice is loaded again
    share.load(from.row(tile.y, first_plane + z * channels), from.plane_bytes() * channels,
               from.slices - z, runs);
#pragma unroll
    for (int k = 0; k < slices_at_once; ++k) {
#pragma unroll
      for (int i = 0; i < n; ++i) {
        const Total<P, T> sample = runs[k][i];
        if constexpr (P == Projection::sum) {
          if (z + k < from.slices) totals[i] += sample;
        } else {
          const auto so_far = z + k == 0 ? sample : totals[i];
          totals[i] = P == Projection::max ? max(so_far, sample) : min(so_far, sample);
        }
      }
    }
  }
  float results[n];
#pragma unroll
  for (int i = 0; i < n; ++i) {
    results[i] = P == Projection::sum ? static_cast<float>(totals[i] * scale) : totals[i];
  }
  to.store(share, tile.y, tile.z, results);
}

}  // namespace
}  // namespace detail

void project(const AnyImage& from, const AnyImage& to, Projection projection, StreamRef stream) {
  using namespace detail;
  const char* function = "project";
  require_usable(from, function);
  require_usable(to, function);
  require_room_for_halo(to.shape, function);
  require_range(from.slices, 1, most_slices, "the number of slices", function);
  const Shape wanted{from.shape.w, from.shape.h, from.shape.ch / from.slices};
  if (from.frames < 1 || from.shape.ch % from.slices != 0 || wanted.ch % from.frames != 0) {
    throw std::invalid_argument("project: the input's slices and frames do not divide its planes");
  }
  if (!(to.shape == wanted)) {
    throw std::invalid_argument("project: an input of " + from.shape.text() + " with slices = " +
                                std::to_string(from.slices) + " needs an output of " +
                                wanted.text() + ", and this one is " + to.shape.text());
  }
  require_apart(from, to, function);
  with_sample_type(from, [&](auto sample) {
    using T = decltype(sample);
    D_data<T> stack = view_as<T>(from);
    stack.slices = from.slices;
    stack.frames = from.frames;
    const auto kernel = projection == Projection::max   ? project_runs<Projection::max, T>
                        : projection == Projection::min ? project_runs<Projection::min, T>
                                                        : project_runs<Projection::sum, T>;
    const Tiles tiles = tiles_of(to.shape, projecting_threads * widest_run<T>, 1);
    kernel<<<tiles.blocks(), projecting_threads, 0, stream>>>(
        stack, has_aligned_rows(from) && has_aligned_rows(to), AnyOutput(to),
        projection == Projection::mean ? 1.0 / from.slices : 1.0, tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem
