// An FftLayout, checked and with its defaults filled in.
#pragma once

#include <dmem/detail/fft_core.hpp>

#include <dmem/detail/checks.hpp>

namespace dmem::detail {

// One side's elements as four nested loops: the batch, and three dimensions of which the first are
// 1 where the rank is lower.
struct Lattice {
  long long size[4];
  long long step[4];  // in elements
};

struct FftSide {
  FftStorage storage;  // as cuFFT wants it
  Lattice lattice;
  long long count;   // of elements
  long long extent;  // from the first to the last, gaps included
};

struct FftGeometry {
  FftGeometry(FftType sample_type, const FftLayout& layout);

  // Throws unless the step can run between these two addresses.
  void require_fit(FftStep step, const void* signal_at, const void* spectrum_at) const;

  FftType type;
  std::vector<long long> n;
  long long batch;
  FftSide signal;
  FftSide spectrum;
  bool is_symmetric;  // both sides have one type and layout, so one cuFFT plan goes both ways
};

const char* name_of(FftStep step);

// Multiplies each element of the signal.
void scale(const FftGeometry& geometry, void* signal, double factor, cudaStream_t stream);

}  // namespace dmem::detail
