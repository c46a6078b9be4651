// Linear filters for float images, each channel by itself.
#pragma once

#include <dmem/any_image.hpp>
#include <dmem/border.hpp>

namespace dmem {

// A window of 2 * radius + 1 pixels a side, whose weights add up to 1. The radius is at most 127.
// `to` has the shape of `from` and any sample type, and must not overlap it. Does not wait.
// linear_filters.hpp has the same for integers.
void gaussian_blur(const detail::PlanesOf<float>& from, const AnyImage& to, float sigma, int radius,
                   Border border = Border::replicate, StreamRef stream = nullptr);

// With the border that repeats the edge, in a stream.
template <typename Image>
void gaussian_blur(const Image& from, const AnyImage& to, float sigma, int radius,
                   StreamRef stream) {
  gaussian_blur(from, to, sigma, radius, Border::replicate, stream);
}

// Convolves images of any size with one filter, whose spectrum it keeps. It has one work area, so
// its calls must not overlap in time. It can be moved and not copied.
class FftConvolution {
 public:
  FftConvolution() = default;

  // The filter has one channel, sides of at most 257, and its centre at (w / 2, h / 2). This waits
  // for the device, and the filter is not needed afterwards.
  explicit FftConvolution(const detail::PlanesOf<float>& filter);

  // Beyond the edge the image is zero. `to` has the shape of `from`, and may be `from`. This waits
  // only when an image needs a larger work area than any before it. A NaN or an infinity spoils
  // only the results whose window holds it.
  void apply(const detail::PlanesOf<float>& from, const detail::PlanesOf<float>& to,
             StreamRef stream = nullptr);

 private:
  struct Free {
    void operator()(void* first) const noexcept { cudaFree(first); }
  };
  template <typename T>
  using Array = std::unique_ptr<T, Free>;
  template <typename T>
  static Array<T> allocate(std::size_t count);

  int filter_w_ = 0;
  int filter_h_ = 0;
  Array<float> filter_;
  Array<float2> spectrum_;
  Array<unsigned> latest_non_finite_;
  unsigned planes_so_far_ = 0;
  Array<float2> work_;
  std::size_t work_points_ = 0;
};

}  // namespace dmem
