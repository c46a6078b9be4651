// Moving samples about on the device, at the speed of a copy. No function waits.
#pragma once

#include <dmem/detail/planes_of.hpp>

namespace dmem {
namespace detail {

// Here a Planes stands for interleaved rows: h of them, each of w * ch samples.
void swap_red_blue(const Planes& from, const Planes& to, StreamRef stream);

}  // namespace detail

// `interleaved` is device memory of planar.h rows, each of planar.w pixels of planar.ch samples.
template <typename T>
void to_planar(const T* interleaved, std::size_t pitch_bytes, const D_data<T>& planar,
               cudaStream_t stream = nullptr) {
  detail::reorder(detail::planes_of(planar), 0, planar.h, const_cast<T*>(interleaved), pitch_bytes,
                  true, stream);
}

template <typename T>
void to_interleaved(const D_data<T>& planar, T* interleaved, std::size_t pitch_bytes,
                    cudaStream_t stream = nullptr) {
  detail::reorder(detail::planes_of(planar), 0, planar.h, interleaved, pitch_bytes, false, stream);
}

// Exchanges channels 0 and 2 of interleaved pixels in device memory, and copies the others. `to`
// may be `from`, with the same pitch.
template <typename T>
void swap_red_blue(const T* from, std::size_t from_pitch_bytes, T* to, std::size_t to_pitch_bytes,
                   int w, int h, int ch = 3, cudaStream_t stream = nullptr) {
  detail::swap_red_blue({const_cast<T*>(from), from_pitch_bytes, {w, h, ch}, sizeof(T)},
                        {to, to_pitch_bytes, {w, h, ch}, sizeof(T)}, stream);
}

}  // namespace dmem
