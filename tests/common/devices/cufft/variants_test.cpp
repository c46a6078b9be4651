// Every row of the table in docs/cufft-variants.md, against the direct DFT.
#include <cuda_runtime.h>
#include <cufft.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <dmem/cuda_check.hpp>
#include <harness/catch.hpp>
#include <harness/fft.hpp>
#include <random>

#include "variant.hpp"

#ifdef CPU_DEVICE_RUNTIME
#include <cpu_device/inspect.hpp>
#endif

namespace {

using namespace harness;
using namespace variants;

// In steps of 1/128, which every precision holds exactly.
Signals noise(Holds holds, const Shape& shape) {
  std::mt19937 engine(17);
  const auto draw = [&] { return static_cast<long double>(engine() % 255) / 128 - 127.0L / 128; };
  Signals signals(holds, shape.n, shape.batch);
  for (Complex& value : signals.values) {
    value = Complex{draw(), holds == Holds::real_samples ? 0 : draw()};
  }
  return signals;
}

int wrong_values(const Variant& variant, const Signals& input, int direction,
                 const Signals& expected) {
  const Signals actual = execute(variant, input, direction);
  long double peak = 0;
  for (const Complex& value : expected.values) peak = std::max(peak, std::abs(value));
  const long double tolerance = peak * fft_tolerance(variant.precision, expected.points());
  int wrong = 0;
  for (std::size_t i = 0; i < expected.values.size(); ++i) {
    wrong += std::abs(actual.values.at(i) - expected.values[i]) <= tolerance ? 0 : 1;
  }
  return wrong;
}

int wrong_values(const Variant& variant) {
  const Shape shape = shape_of(variant);
  if (variant.kind == Kind::complex_to_complex) {
    const Signals samples = noise(Holds::complex_samples, shape);
    const Signals bins = noise(Holds::spectrum, shape);
    return wrong_values(variant, samples, CUFFT_FORWARD, forward_dft(samples)) +
           wrong_values(variant, bins, CUFFT_INVERSE, inverse_dft(bins));
  }
  const Signals samples = noise(Holds::real_samples, shape);
  const Signals bins = half_spectrum(samples);
  return variant.kind == Kind::real_to_complex
             ? wrong_values(variant, samples, CUFFT_FORWARD, bins)
             : wrong_values(variant, bins, CUFFT_INVERSE, inverse_dft(bins));
}

// Returns how many variants have this precision and rank.
int check_all(Precision precision, int rank) {
  int count = 0;
  for (const Variant& variant : valid_variants()) {
    if (variant.precision != precision || variant.rank != rank) continue;
    ++count;
    INFO(name_of(variant));
#ifdef CPU_DEVICE_RUNTIME
    cpu_device::begin_trial();
#endif
    CHECK(wrong_values(variant) == 0);
#ifdef CPU_DEVICE_RUNTIME
    cpu_device::check_end_of_program();
    for (const auto& finding : cpu_device::findings()) {
      FAIL_CHECK(finding.title << ": " << finding.detail);
    }
#endif
  }
  return count;
}

void check_ranks(Precision precision, int variants_of_each_rank) {
  for (const int rank : {1, 2, 3}) {
    DYNAMIC_SECTION("rank" << rank) { CHECK(check_all(precision, rank) == variants_of_each_rank); }
  }
}

}  // namespace

TEST_CASE("float") { check_ranks(Precision::float32, 76); }

TEST_CASE("double") { check_ranks(Precision::float64, 76); }

TEST_CASE("half") { check_ranks(Precision::half, 14); }

TEST_CASE("bfloat16") {
  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  if (card.major < 8) {
    std::puts("bfloat16 transforms need compute capability 8.0");
    std::exit(77);
  }
  check_ranks(Precision::bfloat16, 14);
}
