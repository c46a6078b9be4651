// The histogram with any bins, and Otsu's level.
#include <cmath>
#include <dmem/statistics.hpp>

#include "../kernel_pieces/scratch.hpp"
#include "visit.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int most_bins = 1 << 24;
constexpr int shared_bins = 8192;

struct Bins {
  int count;
  double low;
  double range;
  double per_range;

  // -1 for a sample outside all bins. The estimate is corrected with products, which are exact for
  // integers, so that a sample on an edge always goes to the upper bin.
  __device__ int of(float sample) const {
    const double above = sample - low;
    if (!(above >= 0 && above <= range)) return -1;
    const double scaled = above * count;
    const int estimate = __double2int_rn(scaled * per_range);
    return min(estimate - (estimate * range > scaled), count - 1);
  }
};

// A block counts the first bins in shared memory, and any others directly. Microscopes seldom fill
// their 16 bits, so the first bins are the busy ones.
template <typename T>
__global__ void __launch_bounds__(visiting_threads)
    count_bins(Patches<T> patches, Bins bins, unsigned* counts) {
  __shared__ unsigned own[shared_bins];
  const int kept = min(bins.count, shared_bins);
  counts += static_cast<std::size_t>(bins.count) * patches.tiles.mine().z;
  for (int bin = threadIdx.x; bin < kept; bin += visiting_threads) own[bin] = 0;
  __syncthreads();
  patches.for_each([&](auto each) {
    each([&](T sample) {
      const int bin = bins.of(to_float(sample));
      if (bin >= kept) {
        atomicAdd(counts + bin, 1u);
      } else if (bin >= 0) {
        atomicAdd(own + bin, 1u);
      }
    });
  });
  __syncthreads();
  for (int bin = threadIdx.x; bin < kept; bin += visiting_threads) {
    if (own[bin] != 0) atomicAdd(counts + bin, own[bin]);
  }
}

// The last bin of the lower class, for the division with the most variance between the classes. If
// only one bin has samples, it is that bin.
int otsu_bin(const std::vector<double>& counts) {
  double all = 0, all_sum = 0;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    all += counts[bin];
    all_sum += counts[bin] * bin;
  }
  double lower = 0, lower_sum = 0, most = -1;
  int best = 0;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    if (counts[bin] == 0) continue;
    lower += counts[bin];
    lower_sum += counts[bin] * bin;
    const double gap = lower < all ? (all_sum - lower_sum) / (all - lower) - lower_sum / lower : 0;
    const double variance = lower * (all - lower) * gap * gap;
    if (variance > most) {
      most = variance;
      best = static_cast<int>(bin);
    }
  }
  return best;
}

}  // namespace
}  // namespace detail

void histogram(const AnyImage& image, unsigned* counts, int bins, double low, double high,
               StreamRef stream) {
  using namespace detail;
  const char* function = "histogram";
  require_usable(image, function);
  require_room_for_halo(image.shape, function);
  require_range(bins, 1, most_bins, "the number of bins", function);
  require_range(1LL * image.shape.w * image.shape.h, 1, UINT_MAX, "the number of pixels", function);
  if (counts == nullptr) throw std::invalid_argument("histogram: the counts cannot be null");
  const double range = high - low;
  if (!(range > 0) || !std::isfinite(range * bins) || !std::isfinite(1 / range)) {
    throw std::invalid_argument("histogram: the bins go from " + std::to_string(low) + " to " +
                                std::to_string(high) + ", which is not a finite, rising range");
  }
  CUDA_CHECK(cudaMemsetAsync(counts, 0, sizeof(unsigned) * bins * image.shape.ch, stream));
  with_sample_type(image, [&](auto sample) {
    const Patches<decltype(sample)> patches(image, 4);
    count_bins<<<patches.tiles.blocks(), visiting_threads, 0, stream>>>(
        patches, Bins{bins, low, range, 1 / range}, counts);
  });
  CUDA_CHECK(cudaGetLastError());
}

float otsu_level(const AnyImage& image, StreamRef stream) {
  detail::require_usable(image, "otsu_level");
  const bool is_float = image.sample_bytes == sizeof(float);
  const int bins = image.sample_bytes == 2 ? 65536 : 256;
  double low = 0;
  double high = bins;
  if (is_float) {
    low = high = NAN;
    for (const Statistics& plane : statistics(image, stream)) {
      low = std::fmin(low, plane.min);
      high = std::fmax(high, plane.max);
    }
    if (!std::isfinite(high - low)) {
      throw std::invalid_argument("otsu_level: the image has an infinite sample, or only NaN");
    }
    if (low == high) return static_cast<float>(low);
  }
  const detail::Scratch<unsigned> counts(static_cast<std::size_t>(bins) * image.shape.ch, stream);
  histogram(image, counts.get(), bins, low, high, stream);
  std::vector<double> of_all_planes(bins);
  std::size_t i = 0;
  for (const unsigned count : counts.download()) of_all_planes[i++ % bins] += count;
  const int bin = detail::otsu_bin(of_all_planes);
  return static_cast<float>(is_float ? low + (bin + 0.5) * (high - low) / bins : bin);
}

}  // namespace dmem
