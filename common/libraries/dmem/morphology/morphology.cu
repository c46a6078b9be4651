// The minimum over a rectangle is separable, so the kernels of the Gaussian blur serve here too.
#include <dmem/morphology.hpp>

#include "../filters/separable.hpp"
#include "../kernel_pieces/scratch.hpp"

namespace dmem {
namespace detail {
namespace {

// The largest sample is the negative of the smallest of the negatives.
struct Extreme {
  float sign;

  __device__ float start() const { return NAN; }  // which fminf passes over
  __device__ float add(float least, float, float sample) const { return fminf(least, sample); }
  __device__ float oriented(float value) const { return sign * value; }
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
    launch_separable<decltype(sample), 1, 2, 3>(from, to, extreme, std::vector<float>(rectangle.w),
                                                std::vector<float>(rectangle.h), rectangle.border,
                                                stream);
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
