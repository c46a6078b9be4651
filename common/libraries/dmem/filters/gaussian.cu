// The Gaussian blur of floats. Its kernels are in separable.hpp.
#include <cmath>
#include <dmem/filters.hpp>

#include "separable.hpp"

namespace dmem {
namespace detail {

template void weighted_separable<float>(const Planes&, const Planes&, const std::vector<float>&,
                                        const std::vector<float>&, Border, cudaStream_t);

std::vector<float> gaussian_weights(float sigma, int radius) {
  if (!(sigma > 0) || std::isinf(sigma)) {
    throw std::invalid_argument("gaussian_blur: sigma is " + std::to_string(sigma) +
                                ", and must be a number of pixels above 0");
  }
  require_range(radius, 0, most_taps / 2, "the radius", "gaussian_blur");
  const auto bell = [&](double d) { return std::exp(-0.5 * (d / sigma) * (d / sigma)); };
  double total = 0;
  for (int d = -radius; d <= radius; ++d) total += bell(d);
  std::vector<float> weights;
  for (int d = -radius; d <= radius; ++d) weights.push_back(static_cast<float>(bell(d) / total));
  return weights;
}

}  // namespace detail

void gaussian_blur(const detail::PlanesOf<float>& from, const AnyImage& to, float sigma, int radius,
                   Border border, StreamRef stream) {
  detail::require_filter_pair(from, to, "gaussian_blur");
  const std::vector<float> weights = detail::gaussian_weights(sigma, radius);
  detail::weighted_separable<float>(from, to, weights, weights, border, stream);
}

}  // namespace dmem
