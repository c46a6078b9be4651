// map_pixels: a function of your own, applied to each pixel in one pass. It needs a .cu file.
#pragma once

#include <algorithm>
#include <dmem/detail/planes_of.hpp>
#include <dmem/detail/samples.hpp>
#include <dmem/detail/share.hpp>

namespace dmem {
namespace detail {

constexpr int mapping_threads = 128;
constexpr int mapped_rows = 4;

// An input has the output's planes, or one for each of its channels, or one for all.
void require_mappable(const Planes& from, const Planes& to, int channels, const char* function);

// A function that derives from this gets its samples as floats, in fewer instructions than it would
// need to convert them.
struct OfFloats {};

template <int N, typename T>
struct LoadedRows {
  Run<T, N> runs[mapped_rows];

  __device__ LoadedRows(const D_data<T>& image, const Share<N>& share, int top, int plane) {
    const int own_plane = plane < image.ch ? plane : plane % image.ch;
    share.load(image.row(top, own_plane), image.pitch, image.h - top, runs);
  }
};

// All inputs have been loaded before anything is stored, so the output may be one of them.
template <int N, typename Out, typename Function, typename... In>
__device__ void map_rows(const D_data<Out>& to, const Function& function, const Share<N>& share,
                         int top, int plane, const LoadedRows<N, In>&... from) {
  const auto result = [&](int r, int i) {
    if constexpr (std::is_base_of_v<OfFloats, Function>) {
      return saturate_in_word<Out>(function(to_float(from.runs[r], i)...));
    } else {
      return saturate_in_word<Out>(function(from.runs[r][i]...));
    }
  };
  if (share.is_run) {  // outside the loop, so that the usual path is one stretch of code
#pragma unroll
    for (int r = 0; r < mapped_rows; ++r) {
      if (top + r >= to.h) return;
      Run<Out, N> results{};
#pragma unroll
      for (int i = 0; i < N; ++i) results.set(i, result(r, i));
      store_run<true>(to.row(top + r, plane) + share.x, N, results);
    }
    return;
  }
#pragma unroll
  for (int r = 0; r < mapped_rows; ++r) {
    if (top + r >= to.h) return;
    Out* row = to.row(top + r, plane);
#pragma unroll
    for (int i = 0; i < N; ++i) {
      if (i < share.count) row[share.x + i * warp_lanes] = static_cast<Out>(result(r, i));
    }
  }
}

template <int N, typename Out, typename Function, typename... In>
__global__ void __launch_bounds__(mapping_threads)
    map_tile(D_data<Out> to, Function function, bool all_aligned, Tiles tiles, D_data<In>... from) {
  const int3 tile = tiles.mine();
  const int first = (tile.x * mapping_threads + threadIdx.x / warp_lanes * warp_lanes) * N;
  if (first >= to.w) return;
  const auto share = Share<N>::of_lane(first, to.w, all_aligned);
  const int top = tile.y * mapped_rows;
  map_rows(to, function, share, top, tile.z, LoadedRows<N, In>(from, share, top, tile.z)...);
}

template <typename Out, typename Function, typename... In>
void map_views(const char* name, cudaStream_t stream, const D_data<Out>& to, Function function,
               const D_data<In>&... from) {
  const Planes output = planes_of(to);
  require_usable(output, name);
  require_room_for_halo(output.shape, name);
  (require_mappable(planes_of(from), output, to.channels(), name), ...);
  // The samples in a run. With 16 of 8 bits, a thread would compute for too long between its
  // accesses.
  constexpr int n = std::max({sizeof(Out), sizeof(In)...}) <= 2 ? 8 : 4;
  const bool all_aligned = (has_aligned_rows(output) && ... && has_aligned_rows(planes_of(from)));
  const Tiles tiles = tiles_of(output.shape, mapping_threads * n, mapped_rows);
  map_tile<n>
      <<<tiles.blocks(), mapping_threads, 0, stream>>>(to, function, all_aligned, tiles, from...);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace detail

// Sets each sample of `to` to function(the same sample of each input), rounded and saturated. The
// function is a __device__ lambda or an object with a __device__ operator(). `to` may be one of the
// inputs. Does not wait.
template <typename To, typename Function, typename... From>
auto map_pixels(StreamRef stream, const To& to, Function function, const From&... from)
    -> decltype(void(to.view())) {
  detail::map_views("map_pixels", stream, to.view(), function, from.view()...);
}

template <typename To, typename Function, typename... From>
auto map_pixels(const To& to, Function function, const From&... from) -> decltype(void(to.view())) {
  detail::map_views("map_pixels", nullptr, to.view(), function, from.view()...);
}

}  // namespace dmem
