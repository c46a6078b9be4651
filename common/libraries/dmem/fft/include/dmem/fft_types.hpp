// What the FFT plans are told, and the types that they work on.
#pragma once

#include <cufft.h>

#include <type_traits>
#include <vector>

namespace dmem {

// The axes that one transform runs along: each row, each channel, or the stack as a volume.
enum class FftAxes { x, xy, xyc };

enum class FftDirections { both, forward, inverse };

struct FftOptions {
  // Each direction may take a cuFFT plan of its own, and making one is slow.
  FftDirections directions = FftDirections::both;
  // If false, the plan allocates none, and waits for use_work_area().
  bool own_work_area = true;
};

// Where one side's elements lie, counted in its own elements. Element (i, j, k) of transform b is
// at b * distance + ((i * embed[1] + j) * embed[2] + k) * stride.
struct FftStorage {
  std::vector<long long> embed;  // the stored size of each dimension; empty for no padding
  long long stride = 1;
  long long distance = 0;  // 0 for the stride times the product of the stored sizes
};

// cufftPlanMany's arguments. The inverse reads `spectrum` and writes `signal`.
struct FftLayout {
  std::vector<long long> n;  // the signal's size, slowest dimension first
  long long batch = 1;
  FftStorage signal;
  FftStorage spectrum;
};

namespace detail {

template <typename T>
struct FftSample {
  static constexpr bool is_real = std::is_same_v<T, float> || std::is_same_v<T, double>;
  static constexpr bool is_double = std::is_same_v<T, double> || std::is_same_v<T, double2>;
  static_assert(is_real || is_double || std::is_same_v<T, float2>,
                "an FFT takes float, double, cufftComplex or cufftDoubleComplex");

  using Real = std::conditional_t<is_double, double, float>;
  using Complex = std::conditional_t<is_double, cufftDoubleComplex, cufftComplex>;
};

}  // namespace detail

// What the spectrum of samples of type T holds.
template <typename T>
using ComplexOf = typename detail::FftSample<T>::Complex;

}  // namespace dmem
