// Linear filters for float images, each channel by itself. An image is a D_mem or a D_data.
#pragma once

#include <dmem/detail/planes_of.hpp>

namespace dmem {

// A window of 2 * radius + 1 pixels a side, whose weights add up to 1; beyond the edge, the edge
// repeats. The radius is at most 127, and the images must not overlap. Does not wait.
void gaussian_blur(const detail::PlanesOf<float>& from, const detail::PlanesOf<float>& to,
                   float sigma, int radius, cudaStream_t stream = nullptr);

// Convolves images of any size with one filter, whose spectrum it keeps. It has one work area, so
// its calls must not overlap in time. It can be moved and not copied.
class FftConvolution {
 public:
  FftConvolution() = default;

  // The filter has one channel, sides of at most 257, and its centre at (w / 2, h / 2). This waits
  // for the device, and the filter is not needed afterwards.
  explicit FftConvolution(const detail::PlanesOf<float>& filter);

  // Beyond the edge the image is zero. `to` has the shape of `from`, and may be `from`. This waits
  // only when an image needs a larger work area than any before it.
  void apply(const detail::PlanesOf<float>& from, const detail::PlanesOf<float>& to,
             cudaStream_t stream = nullptr);

 private:
  struct Free {
    void operator()(float2* first) const noexcept { cudaFree(first); }
  };
  using Points = std::unique_ptr<float2, Free>;
  static Points allocate(std::size_t count);

  int filter_w_ = 0;
  int filter_h_ = 0;
  Points spectrum_;
  Points work_;
  std::size_t work_points_ = 0;
};

}  // namespace dmem
