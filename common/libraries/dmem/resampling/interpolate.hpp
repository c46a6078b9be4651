// What resize and warp share.
#pragma once

#include <dmem/resampling.hpp>

#include "../kernel_pieces/window.hpp"

namespace dmem::detail {

inline void require_resamplable(const Planes& from, const Planes& to, const char* function) {
  for (const Planes* side : {&from, &to}) {
    require_usable(*side, function);
    require_room_for_halo(side->shape, function);
  }
  require_same_type(from, to, function);
  if (from.shape.ch != to.shape.ch) {
    throw std::invalid_argument(std::string(function) + ": the input is " + from.shape.text() +
                                ", and the output " + to.shape.text() + " has other planes");
  }
  require_apart(from, to, function);
}

// The weights of 1, 2 or 4 neighbouring samples, for a point that lies the fraction t of the way
// between the middle two.
template <int Taps>
__device__ void interpolation_weights(float t, float (&weights)[Taps]) {
  if constexpr (Taps == 1) {
    weights[0] = 1;
  } else if constexpr (Taps == 2) {
    weights[0] = 1 - t;
    weights[1] = t;
  } else {
    constexpr float a = -0.75f;
    const float u = 1 - t;
    weights[0] = a * t * u * u;
    weights[1] = ((a + 2) * t - (a + 3)) * t * t + 1;
    weights[2] = ((a + 2) * u - (a + 3)) * u * u + 1;
    weights[3] = a * u * t * t;
  }
}

template <int Taps, typename T>
__device__ float weighted_sum(const T (&samples)[Taps], const float (&weights)[Taps]) {
  if constexpr (Taps == 1) {
    return samples[0];
  } else {
    float sum = 0;
#pragma unroll
    for (int i = 0; i < Taps; ++i) sum += weights[i] * samples[i];
    return sum;
  }
}

}  // namespace dmem::detail
