// FftPlan: transforms between an image and its spectrum. FftPlanMany: the same for any layout.
#pragma once

#include <dmem/cufft_check.hpp>
#include <dmem/detail/fft_core.hpp>

namespace dmem {

// T is the image's sample: float, double, cufftComplex or cufftDoubleComplex. Images are given as
// D_mem or D_data, and only their device side is used. No transform waits. A plan has one work
// area, so its transforms must not overlap in time. A function that throws leaves it as it was.
// From its base it has is_open(), close(), points(), work_bytes() and use_work_area().
template <typename T>
class FftPlan : public detail::ImageFft {
  using Image = detail::PlanesOf<T>;
  using Spectrum = detail::PlanesOf<ComplexOf<T>>;

 public:
  FftPlan() = default;

  // Touches neither image, and serves any two of the same shapes and pitches.
  FftPlan(const Image& image, const Spectrum& spectrum, FftAxes axes = FftAxes::xy,
          const FftOptions& options = {})
      : ImageFft(detail::fft_type_of<T>, image, spectrum, axes, options) {}

  void forward(const Image& image, const Spectrum& spectrum, cudaStream_t stream = nullptr) {
    run(detail::FftStep::forward, image, spectrum, stream);
  }

  // Undoes forward(). If T is real, this USES UP the spectrum: write it again before reading it.
  void inverse(const Spectrum& spectrum, const Image& image, cudaStream_t stream = nullptr) {
    run(detail::FftStep::inverse, image, spectrum, stream);
  }

  // The same without the kernel that divides, so that the image comes out points() times too large.
  void inverse_unscaled(const Spectrum& spectrum, const Image& image,
                        cudaStream_t stream = nullptr) {
    run(detail::FftStep::inverse_unscaled, image, spectrum, stream);
  }
};

template <template <typename> class Image, typename T, typename Spectrum>
FftPlan(const Image<T>&, const Spectrum&, FftAxes = FftAxes::xy, const FftOptions& = {})
    -> FftPlan<T>;

// As FftPlan, on device pointers. It cannot know how much memory lies behind them.
template <typename T>
class FftPlanMany : public detail::FftCore {
 public:
  FftPlanMany() = default;
  explicit FftPlanMany(const FftLayout& layout, const FftOptions& options = {})
      : FftCore(detail::fft_type_of<T>, layout, options) {}

  void forward(const T* signal, ComplexOf<T>* spectrum, cudaStream_t stream = nullptr) {
    run(detail::FftStep::forward, const_cast<T*>(signal), spectrum, stream);
  }
  void inverse(ComplexOf<T>* spectrum, T* signal, cudaStream_t stream = nullptr) {
    run(detail::FftStep::inverse, signal, spectrum, stream);
  }
  void inverse_unscaled(ComplexOf<T>* spectrum, T* signal, cudaStream_t stream = nullptr) {
    run(detail::FftStep::inverse_unscaled, signal, spectrum, stream);
  }

  // From the first element that the layout touches to the last, gaps included.
  using FftCore::signal_elements;
  using FftCore::spectrum_elements;
};

}  // namespace dmem
