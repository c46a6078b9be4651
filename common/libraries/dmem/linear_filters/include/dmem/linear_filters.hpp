// Weighted sums of the pixels around each pixel. docs/dmem-operations.md is their manual.
//
// `to` has the shape of `from` and any sample type, and must not overlap it. Sums are floats, and
// are rounded once. Of n weights, number n / 2 lies on the pixel itself. No function waits.
#pragma once

#include <dmem/filters.hpp>
#include <vector>

namespace dmem {

// As for floats, in filters.hpp.
void gaussian_blur(const detail::PlanesOf<std::uint8_t>& from, const AnyImage& to, float sigma,
                   int radius, Border border = Border::replicate, StreamRef stream = nullptr);
void gaussian_blur(const detail::PlanesOf<std::uint16_t>& from, const AnyImage& to, float sigma,
                   int radius, Border border = Border::replicate, StreamRef stream = nullptr);

// The mean of w x h pixels. Each side is at most 255.
void box_blur(const AnyImage& from, const AnyImage& to, int w, int h,
              Border border = Border::replicate, StreamRef stream = nullptr);

// Correlates with the weights down[j] * across[i]. Each axis has at most 255.
void separable_filter(const AnyImage& from, const AnyImage& to, const std::vector<float>& across,
                      const std::vector<float>& down, Border border = Border::replicate,
                      StreamRef stream = nullptr);

// Correlates with h rows of w weights, without turning them round. Each side is at most 15.
void correlate(const AnyImage& from, const AnyImage& to, const std::vector<float>& weights, int w,
               int h, Border border = Border::replicate, StreamRef stream = nullptr);

}  // namespace dmem
