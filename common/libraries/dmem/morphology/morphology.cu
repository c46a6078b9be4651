// The minimum over a rectangle is separable, so the kernels of the Gaussian blur serve here too.
#include <dmem/morphology.hpp>

#include "../filters/separable.hpp"
#include "../kernel_pieces/scratch.hpp"
#include "packed_3x3.hpp"

namespace dmem {
namespace detail {
namespace {

// The largest sample is the negative of the smallest of the negatives.
struct Extreme {
  float sign;

  __device__ float start() const { return NAN; }  // which fminf passes over
  __device__ float add(float least, float, float sample) const { return fminf(least, sample); }
  __device__ float oriented(float value) const { return sign * value; }

  // Long windows of neighbouring results have their middle in common. Each is that middle, the end
  // of the samples before it, and the beginning of those after it.
  template <typename T, typename Load, typename Prepare, int Results>
  __device__ bool try_shortcut(int taps, Load load, Prepare prepare,
                               float (&results)[Results]) const {
    if (taps < Results - 1) return false;
    T before[Results - 1];
    T after[Results - 1];
    load(before);
    float least = NAN;
    int left = taps - (Results - 1);
    const auto take = [&](auto& samples) {
      load(samples);
#pragma unroll
      for (const T sample : samples) least = fminf(least, prepare(sample));
    };
#pragma unroll 1
    for (T many[8]; left >= 8; left -= 8) take(many);
#pragma unroll 1
    for (T one[1]; left > 0; --left) take(one);
    load(after);
    results[Results - 1] = least;
#pragma unroll
    for (int r = Results - 2; r >= 0; --r) results[r] = fminf(results[r + 1], prepare(before[r]));
    least = NAN;
#pragma unroll
    for (int r = 1; r < Results; ++r) {
      least = fminf(least, prepare(after[r - 1]));
      results[r] = fminf(results[r], least);
    }
    return true;
  }
};

constexpr Extreme smallest{1};
constexpr Extreme largest{-1};

struct Rectangle {
  int w;
  int h;
  Border border;
};

void require_morphology(const Planes& from, const Planes& to, const Rectangle& rectangle,
                        const char* function) {
  require_pair(from, to, function);
  require_same_type(from, to, function);
  require_room_for_halo(to.shape, function);
  for (const int side : {rectangle.w, rectangle.h}) {
    require_range(side, 1, most_taps, "a side of the rectangle", function);
    if (side % 2 == 1) continue;
    throw std::invalid_argument(std::string(function) + ": a side of the rectangle is " +
                                std::to_string(side) + ", and must be odd");
  }
}

void launch_extreme(const Planes& from, const Planes& to, Extreme extreme,
                    const Rectangle& rectangle, cudaStream_t stream) {
  with_sample_type(from, [&](auto sample) {
    using T = decltype(sample);
    if constexpr (is_narrow<T>) {
      // The three borders that reflect or repeat the edge bring no new sample into the window.
      const Border::Mode mode = rectangle.border.mode;
      if (rectangle.w == 3 && rectangle.h == 3 && mode != Border::wrap && mode != Border::fill) {
        const Tiles tiles = tiles_of(to.shape, packed_threads * widest_run<T>, packed_rows);
        extreme_3x3<<<tiles.blocks(), packed_threads, 0, stream>>>(
            view_as<T>(from), view_as<T>(to), has_aligned_rows(from), extreme.sign > 0 ? 0 : ~0u,
            tiles);
        return CUDA_CHECK(cudaGetLastError());
      }
    }
    launch_separable<T, 1, 2, 3, 4>(from, to, extreme, std::vector<float>(rectangle.w),
                                    std::vector<float>(rectangle.h), rectangle.border, stream);
  });
}

void one_pass(const Planes& from, const Planes& to, Extreme extreme, const Rectangle& rectangle,
              const char* function, cudaStream_t stream) {
  require_morphology(from, to, rectangle, function);
  require_apart(from, to, function);
  launch_extreme(from, to, extreme, rectangle, stream);
}

void two_passes(const Planes& from, const Planes& to, Extreme first, const Rectangle& rectangle,
                const char* function, cudaStream_t stream) {
  require_morphology(from, to, rectangle, function);
  require_same_or_apart(from, to, function);
  const std::size_t pitch_bytes = (from.row_bytes() + 127) / 128 * 128;
  const Scratch<char> memory(pitch_bytes * from.shape.rows(), stream);
  const Planes between{memory.get(), pitch_bytes, from.shape, from.sample_bytes};
  launch_extreme(from, between, first, rectangle, stream);
  launch_extreme(between, to, Extreme{-first.sign}, rectangle, stream);
}

}  // namespace
}  // namespace detail

void erode(const AnyImage& from, const AnyImage& to, int w, int h, Border border,
           StreamRef stream) {
  detail::one_pass(from, to, detail::smallest, {w, h, border}, "erode", stream);
}

void dilate(const AnyImage& from, const AnyImage& to, int w, int h, Border border,
            StreamRef stream) {
  detail::one_pass(from, to, detail::largest, {w, h, border}, "dilate", stream);
}

void opening(const AnyImage& from, const AnyImage& to, int w, int h, Border border,
             StreamRef stream) {
  detail::two_passes(from, to, detail::smallest, {w, h, border}, "opening", stream);
}

void closing(const AnyImage& from, const AnyImage& to, int w, int h, Border border,
             StreamRef stream) {
  detail::two_passes(from, to, detail::largest, {w, h, border}, "closing", stream);
}

}  // namespace dmem
