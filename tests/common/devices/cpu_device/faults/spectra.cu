// Complex-to-real inputs that no real signal has, and layouts whose embed is wrong.
#include <cuda_fp16.h>
#include <cufftXt.h>

#include <cmath>
#include <complex>
#include <random>

#include "twins.hpp"

using Bin = std::complex<double>;
using Sizes = std::vector<long long>;

// The spectra of two signals of noise on a bright ground, interleaved and with padded rows.
template <typename Real>
class Spectra {
 public:
  Spectra(Sizes n, cudaDataType real, cudaDataType complex) : n_(n), embed_(n) {
    embed_.back() = n.back() / 2 + 2;
    long long points = 1;
    for (const long long size : n) points *= size;
    rows_ = points / n.back();
    cudaMallocManaged(&samples_, 2 * points * sizeof(Real));
    cudaMallocManaged(&parts_, 4 * rows_ * embed_.back() * sizeof(Real));
    std::mt19937 random(1);
    for (long long i = 0; i < 2 * points; ++i) samples_[i] = 100.0F + random() % 16;
    std::size_t work_bytes = 0;
    for (cufftHandle& plan : plans_) cufftCreate(&plan);
    cufftXtMakePlanMany(plans_[0], rank(), n.data(), n.data(), 1, points, real, embed_.data(), 2, 1,
                        complex, 2, &work_bytes, complex);
    cufftXtMakePlanMany(plans_[1], rank(), n.data(), embed_.data(), 2, 1, complex, n.data(), 1,
                        points, real, 2, &work_bytes, complex);
    cufftXtExec(plans_[0], samples_, parts_, CUFFT_FORWARD);
    cudaDeviceSynchronize();
  }
  ~Spectra() {
    cudaFree(samples_);
    cudaFree(parts_);
    for (const cufftHandle plan : plans_) cufftDestroy(plan);
  }
  Spectra(const Spectra&) = delete;
  Spectra& operator=(const Spectra&) = delete;

  // Multiplies the second spectrum by gain(row, column), and transforms both back.
  template <typename Gain>
  void filter(Gain gain) {
    for (long long row = 0; row < rows_; ++row) {
      for (long long column = 0; column <= n_.back() / 2; ++column) {
        Real* const parts = parts_ + 4 * (row * embed_.back() + column) + 2;
        const Bin bin = Bin(double(parts[0]), double(parts[1])) * Bin(gain(row, column));
        parts[0] = bin.real();
        parts[1] = bin.imag();
      }
    }
    // mean_that_is_not_real finds fft-symmetry: cufftXtExec is given a spectrum that no real signal has
    // mean_that_is_not_real says: bin [0] of signal 1 is
    // derivative_at_half_the_rate finds fft-symmetry: cufftXtExec is given a spectrum that no real signal has
    // derivative_at_half_the_rate says: set frequency n/2 to 0
    // negative_frequencies_forgotten finds fft-symmetry: cufftXtExec is given a spectrum that no real signal has
    // one_of_a_pair_in_a_volume finds fft-symmetry: cufftXtExec is given a spectrum that no real signal has
    // one_of_a_pair_in_a_volume says: bin [2][3][0], which must be its conjugate
    // one_of_a_pair_in_16_bits finds fft-symmetry: cufftXtExec is given a spectrum that no real signal has
    cufftXtExec(plans_[1], parts_, samples_, CUFFT_INVERSE);
  }

 private:
  int rank() const { return static_cast<int>(n_.size()); }

  Sizes n_;
  Sizes embed_;
  long long rows_ = 0;
  Real* samples_ = nullptr;
  Real* parts_ = nullptr;
  cufftHandle plans_[2] = {};
};

Spectra<float> floats(const Sizes& n) { return {n, CUDA_R_32F, CUDA_C_32F}; }
Spectra<double> doubles(const Sizes& n) { return {n, CUDA_R_64F, CUDA_C_64F}; }

long long frequency(long long index, long long n) { return index <= n / 2 ? index : index - n; }

CASE(mean_that_is_not_real) {
  floats({15}).filter([=](long long, long long x) { return x != 0 || faulty ? Bin(0, 1) : 1; });
}

CASE(derivative_at_half_the_rate) {
  doubles({16}).filter([=](long long, long long x) { return Bin(0, x == 8 && !faulty ? 0 : x); });
}

CASE(negative_frequencies_forgotten) {
  floats({12, 10}).filter([=](long long y, long long x) {
    return std::exp(-0.1 * std::hypot(faulty ? y : frequency(y, 12), x));
  });
}

CASE(one_of_a_pair_in_a_volume) {
  doubles({3, 5, 7}).filter([=](long long row, long long x) {
    return x == 0 && (row == 1 * 5 + 2 || (row == 2 * 5 + 3 && !faulty)) ? 0 : 1;
  });
}

CASE(one_of_a_pair_in_16_bits) {
  Spectra<__half>({4, 8}, CUDA_R_16F, CUDA_C_16F).filter([=](long long y, long long x) {
    return x == 4 && (y == 1 || (y == 3 && !faulty)) ? 3.3 : 1;
  });
}

CASE(honest_filters) {
  // A shift by whole pixels, whose phases are rounded differently for k and -k.
  floats({96, 50}).filter([](long long y, long long x) {
    return std::polar(1.0F, -6.2831853F * (41.0F * y / 96 + 7.0F * x / 50));
  });
  // Only one weak pair is left, and it is magnified.
  floats({63, 9}).filter(
      [](long long y, long long x) { return x == 0 && std::abs(frequency(y, 63)) == 5 ? 1e6 : 0; });
  // With an odd size the last column has no mirror image.
  doubles({4, 7}).filter([](long long, long long x) { return x == 3 ? Bin(0, 1) : 1; });
}

CASE(embed_not_divided) {
  const Numbers<float> in(std::size_t{2} * 6 * 16);
  const Numbers<float> out(std::size_t{2} * 6 * 8);
  int n[] = {6, 8};
  // embed_not_divided finds out-of-bounds: inembed is not divided by the stride
  // embed_not_divided says: end inembed in 8
  int inembed[] = {6, faulty ? 16 : 8};
  cufftHandle plan = 0;
  cufftPlanMany(&plan, 2, n, inembed, 2, 6 * 16, n, 1, 6 * 8, CUFFT_C2C, 1);
  cufftXtExec(plan, in, out, CUFFT_FORWARD);
  cudaDeviceSynchronize();
  cufftDestroy(plan);
}
