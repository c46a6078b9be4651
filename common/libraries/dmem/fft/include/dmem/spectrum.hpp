// Making spectra, finding one's way in them, and looking at them. An image is a D_mem or a D_data.
#pragma once

#include <dmem/detail/fft_core.hpp>

namespace dmem {

// An uninitialised spectrum: w / 2 + 1 wide for a real image, and w for a complex one.
template <template <typename> class Image, typename T>
D_mem<ComplexOf<T>> spectrum_for(const Image<T>& image) {
  const detail::Planes planes = detail::planes_of(image);
  detail::require_open(planes.ptr, "spectrum_for");
  const auto [w, h, ch] = planes.shape;
  D_mem<ComplexOf<T>> spectrum;
  spectrum.open_2d(detail::FftSample<T>::is_real ? w / 2 + 1 : w, h, ch);
  return spectrum;
}

// The real image, w wide, that a half spectrum's own memory holds for a transform in place.
template <template <typename> class Image, typename T>
D_data<typename detail::FftSample<T>::Real> real_view(const Image<T>& spectrum, int w) {
  static_assert(!detail::FftSample<T>::is_real, "real_view takes a spectrum, which is complex");
  const detail::Planes planes = detail::planes_of(spectrum);
  detail::require_half_spectrum(planes, w);
  return view_of(static_cast<typename detail::FftSample<T>::Real*>(planes.ptr), planes.pitch_bytes,
                 w, planes.shape.h, planes.shape.ch, planes.plane_bytes());
}

// The frequency, in cycles for each n samples, at an index of an unshifted spectrum:
// 0, 1, 2, -2, -1 for n = 5, and 0, 1, -2, -1 for n = 4.
__host__ __device__ inline int fft_frequency(int index, int n) {
  return index < n - n / 2 ? index : index - n;
}

// The smallest size of at least n that has no prime factor above 7.
int fft_fast_size(int n);

// Moves index 0 to index n / 2 along each of the axes. `to` may be `from`. Does not wait.
template <template <typename> class From, template <typename> class To, typename T>
void fftshift(const From<T>& from, const To<T>& to, FftAxes axes = FftAxes::xy,
              cudaStream_t stream = nullptr) {
  detail::shift(detail::planes_of(from), detail::planes_of(to), axes, false, stream);
}

// Moves it back, which a second fftshift does not do where n is odd.
template <template <typename> class From, template <typename> class To, typename T>
void ifftshift(const From<T>& from, const To<T>& to, FftAxes axes = FftAxes::xy,
               cudaStream_t stream = nullptr) {
  detail::shift(detail::planes_of(from), detail::planes_of(to), axes, true, stream);
}

// log(1 + |spectrum|), centred as by fftshift. `logs` has the shape of the image that was
// transformed along `axes`; the rest of a half spectrum is mirrored. Does not wait.
template <template <typename> class Image, typename T>
void log_magnitude(const Image<T>& spectrum, const detail::PlanesOf<float>& logs,
                   FftAxes axes = FftAxes::xy, cudaStream_t stream = nullptr) {
  static_assert(!detail::FftSample<T>::is_real, "log_magnitude takes a spectrum, which is complex");
  detail::log_magnitude(detail::planes_of(spectrum), logs, axes, stream);
}

// log_magnitude for an image w wide, scaled so that the largest finite value of all channels is
// 255. Both sides hold it. Waits for the device.
template <template <typename> class Image, typename T>
D_mem<std::uint8_t> spectrum_picture(const Image<T>& spectrum, int w, FftAxes axes = FftAxes::xy) {
  static_assert(!detail::FftSample<T>::is_real,
                "spectrum_picture takes a spectrum, which is complex");
  return detail::spectrum_picture(detail::planes_of(spectrum), w, axes);
}

}  // namespace dmem
