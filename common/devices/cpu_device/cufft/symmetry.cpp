#include "symmetry.hpp"

#include <fmt/format.h>

#include <complex>

#include "core/findings.hpp"
#include "transform.hpp"

namespace cpu_device::detail {
namespace {

class HalfSpectrum {
 public:
  explicit HalfSpectrum(const std::vector<long long>& n) : n_(n), columns_(n.back() / 2 + 1) {
    for (std::size_t axis = 0; axis + 1 < n.size(); ++axis) rows_ *= n[axis];
  }

  std::size_t bins() const { return rows_ * columns_; }
  bool is_in_last_column(std::size_t bin) const { return bin % columns_ != 0; }

  // visit(bin, its mirror image) once for each pair. A bin may be its own.
  template <typename Visit>
  void for_each_pair(Visit visit) const {
    for (std::size_t row = 0; row < rows_; ++row) {
      const std::size_t mirror = mirror_of(row);
      if (mirror < row) continue;
      visit(row * columns_, mirror * columns_);
      if (n_.back() % 2 == 0) visit((row + 1) * columns_ - 1, (mirror + 1) * columns_ - 1);
    }
  }

  // "[3][0]"
  std::string indices_of(std::size_t bin) const {
    std::string text = fmt::format("[{}]", bin % columns_);
    std::size_t row = bin / columns_;
    for (std::size_t axis = n_.size() - 1; axis-- > 0; row /= n_[axis])
      text.insert(0, fmt::format("[{}]", row % n_[axis]));
    return text;
  }

 private:
  std::size_t mirror_of(std::size_t row) const {
    std::size_t mirror = 0;
    std::size_t step = 1;
    for (std::size_t axis = n_.size() - 1; axis-- > 0; row /= n_[axis], step *= n_[axis])
      mirror += (n_[axis] - row % n_[axis]) % n_[axis] * step;
    return mirror;
  }

  std::vector<long long> n_;
  std::size_t columns_;
  std::size_t rows_ = 1;
};

// How large the part without symmetry may be: against the spectrum less its mean, and against all
// of it. A filter may well be computed in float even where the data are doubles.
struct Tolerance {
  double of_waves;
  double of_all;
};

Tolerance tolerance_for(cudaDataType type) {
  if (type == CUDA_C_16BF) return {5e-2, 2e-2};
  return type == CUDA_C_16F ? Tolerance{1e-2, 2e-3} : Tolerance{1e-3, 1e-5};
}

using Bin = std::complex<double>;

std::string in_words(Bin bin) { return fmt::format("{:.4g}{:+.4g}i", bin.real(), bin.imag()); }

}  // namespace

template <typename Real>
void make_symmetric(const Transform& transform, std::vector<Real>& bins) {
  const HalfSpectrum half(transform.n);
  for (Real* parts = bins.data(); parts != bins.data() + bins.size(); parts += 2 * half.bins()) {
    half.for_each_pair([&](std::size_t bin, std::size_t mirror) {
      parts[2 * mirror] = parts[2 * bin];
      parts[2 * mirror + 1] = bin == mirror ? 0 : 0 - parts[2 * bin + 1];
    });
  }
}

template <typename Real>
void check_symmetry(const Transform& transform, const std::vector<Real>& bins) {
  const HalfSpectrum half(transform.n);
  const Tolerance tolerance = tolerance_for(transform.input.type);
  for (long long signal = 0; signal < transform.batch; ++signal) {
    const Real* const parts = bins.data() + 2 * signal * half.bins();
    const auto at = [&](std::size_t bin) { return Bin(parts[2 * bin], parts[2 * bin + 1]); };
    double waves = 0;
    for (std::size_t part = 1; part < 2 * half.bins(); ++part)
      waves += double{parts[part]} * parts[part];
    double asymmetry = 0;
    double worst = 0;
    std::pair<std::size_t, std::size_t> worst_pair;
    half.for_each_pair([&](std::size_t bin, std::size_t mirror) {
      const double error = std::norm(at(bin) - std::conj(at(mirror))) / 4;
      asymmetry += error;
      if (error > worst) worst_pair = {bin, mirror};
      worst = std::max(worst, error);
    });
    const double allowed = std::max(tolerance.of_waves * std::sqrt(waves),
                                    tolerance.of_all * std::abs(double{parts[0]}));
    if (!(std::sqrt(asymmetry) > allowed)) continue;  // a NaN is left to show itself

    const auto [bin, mirror] = worst_pair;
    const std::string which = transform.batch > 1 ? fmt::format(" of signal {}", signal) : "";
    const std::string fault = bin == mirror
                                  ? "it must be real"
                                  : fmt::format("bin {}, which must be its conjugate, is {}",
                                                half.indices_of(mirror), in_words(at(mirror)));
    return report_call(
        Check::fft_symmetry, "is given a spectrum that no real signal has",
        fmt::format("bin {}{} is {}, and {}. Without this conjugate (Hermitian) symmetry cuFFT's "
                    "result is undefined. Give frequencies k and -k conjugate values{}, or use a "
                    "complex-to-complex transform",
                    half.indices_of(bin), which, in_words(at(bin)), fault,
                    half.is_in_last_column(bin) || (bin == mirror && bin != 0)
                        ? ", and in a derivative or a shift set frequency n/2 to 0"
                        : " (an index above n/2 stands for the frequency index - n)"));
  }
}

template void make_symmetric(const Transform&, std::vector<float>&);
template void make_symmetric(const Transform&, std::vector<double>&);
template void check_symmetry(const Transform&, const std::vector<float>&);
template void check_symmetry(const Transform&, const std::vector<double>&);

}  // namespace cpu_device::detail
