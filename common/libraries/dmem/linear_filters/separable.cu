// The separable filters for every sample type.
#include "../filters/separable.hpp"

#include <dmem/linear_filters.hpp>

namespace dmem {
namespace {

void filter_any_type(const detail::Planes& from, const detail::Planes& to,
                     const std::vector<float>& across, const std::vector<float>& down,
                     Border border, const char* function, cudaStream_t stream) {
  detail::require_filter_pair(from, to, function);
  detail::with_sample_type(from, [&](auto sample) {
    detail::weighted_separable<decltype(sample)>(from, to, across, down, border, stream);
  });
}

}  // namespace

void gaussian_blur(const detail::PlanesOf<std::uint8_t>& from, const AnyImage& to, float sigma,
                   int radius, Border border, StreamRef stream) {
  const std::vector<float> weights = detail::gaussian_weights(sigma, radius);
  filter_any_type(from, to, weights, weights, border, "gaussian_blur", stream);
}

void gaussian_blur(const detail::PlanesOf<std::uint16_t>& from, const AnyImage& to, float sigma,
                   int radius, Border border, StreamRef stream) {
  const std::vector<float> weights = detail::gaussian_weights(sigma, radius);
  filter_any_type(from, to, weights, weights, border, "gaussian_blur", stream);
}

void box_blur(const AnyImage& from, const AnyImage& to, int w, int h, Border border,
              StreamRef stream) {
  detail::require_range(w, 1, detail::most_taps, "the width", "box_blur");
  detail::require_range(h, 1, detail::most_taps, "the height", "box_blur");
  filter_any_type(from, to, std::vector<float>(w, 1.0f / w), std::vector<float>(h, 1.0f / h),
                  border, "box_blur", stream);
}

void separable_filter(const AnyImage& from, const AnyImage& to, const std::vector<float>& across,
                      const std::vector<float>& down, Border border, StreamRef stream) {
  const char* function = "separable_filter";
  detail::require_range(across.size(), 1, detail::most_taps, "the number of weights across",
                        function);
  detail::require_range(down.size(), 1, detail::most_taps, "the number of weights down", function);
  filter_any_type(from, to, across, down, border, function, stream);
}

}  // namespace dmem
