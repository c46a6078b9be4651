// Linear filters for float images, each channel by itself. An image is a D_mem or a D_data.
#pragma once

#include <dmem/detail/planes_of.hpp>

namespace dmem {

// A window of 2 * radius + 1 pixels a side, whose weights add up to 1; beyond the edge, the edge
// repeats. The radius is at most 127, and the images must not overlap. Does not wait.
void gaussian_blur(const detail::PlanesOf<float>& from, const detail::PlanesOf<float>& to,
                   float sigma, int radius, StreamRef stream = nullptr);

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
