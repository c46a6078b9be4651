// Measuring labelled regions. A thread walks down a short column, so that a warp's loads are
// coalesced, and adds to a region's totals only when the label changes.
#include <algorithm>
#include <cstring>
#include <dmem/labels.hpp>

#include "../kernel_pieces/operands.hpp"
#include "../kernel_pieces/scratch.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int measuring_threads = 128;
constexpr int measured_rows = 32;

// All zeros is the empty state, so each minimum is kept as the maximum of its complement.
struct Totals {
  unsigned long long area;
  unsigned long long x_sum;
  unsigned long long y_sum;
  double sum;
  unsigned not_left;
  unsigned not_top;
  unsigned right;
  unsigned bottom;
  unsigned not_min;
  unsigned max;
};

// Unsigned numbers in the order of the floats.
__device__ unsigned ordered_bits(float value) {
  const unsigned bits = __float_as_uint(value);
  return bits >> 31 != 0 ? ~bits : bits | 1u << 31;
}

float from_ordered_bits(unsigned ordered) {
  const unsigned bits = ordered >> 31 != 0 ? ordered & ~(1u << 31) : ~ordered;
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

__device__ void add_double(double* total, double value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600  // which has no atomicAdd for doubles
  auto* bits = reinterpret_cast<unsigned long long*>(total);
  for (unsigned long long seen = *bits, expected = ~seen; seen != expected;) {
    expected = seen;
    seen = atomicCAS(bits, expected, __double_as_longlong(__longlong_as_double(expected) + value));
  }
#else
  atomicAdd(total, value);
#endif
}

__global__ void find_largest_label(D_data<std::int32_t> labels, int* largest, Tiles tiles) {
  const int3 tile = tiles.mine();
  const int x = tile.x * measuring_threads + threadIdx.x;
  const int end = x < labels.w ? min((tile.y + 1) * measured_rows, labels.h) : 0;
  int mine = 0;
  for (int y = tile.y * measured_rows; y < end; ++y) mine = max(mine, labels.val(x, y));
  for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
    mine = max(mine, __shfl_xor_sync(~0u, mine, distance));
  }
  if (threadIdx.x % warp_lanes == 0 && mine > 0) atomicMax(largest, mine);
}

template <typename T>
__global__ void add_totals(D_data<std::int32_t> labels, D_data<T> intensity, Totals* all,
                           Tiles tiles) {
  const int3 tile = tiles.mine();
  const int x = tile.x * measuring_threads + threadIdx.x;
  if (x >= labels.w) return;
  const int end = min((tile.y + 1) * measured_rows, labels.h);
  int top = tile.y * measured_rows;
  double sum = 0;
  float least = NAN, most = NAN;
  for (int y = top; y < end; ++y) {
    const int label = labels.val(x, y);
    const float sample = to_float(intensity.val(x, y));
    sum += sample;
    least = fminf(least, sample);
    most = fmaxf(most, sample);
    if (y + 1 < end && labels.val(x, y + 1) == label) continue;
    if (label > 0) {
      Totals& totals = all[label - 1];
      const unsigned long long area = y + 1 - top;
      atomicAdd(&totals.area, area);
      atomicAdd(&totals.x_sum, area * x);
      atomicAdd(&totals.y_sum, area * (0ULL + top + y) / 2);
      add_double(&totals.sum, sum);
      atomicMax(&totals.not_left, ~static_cast<unsigned>(x));
      atomicMax(&totals.not_top, ~static_cast<unsigned>(top));
      atomicMax(&totals.right, static_cast<unsigned>(x));
      atomicMax(&totals.bottom, static_cast<unsigned>(y));
      if (least == least) {
        atomicMax(&totals.not_min, ~ordered_bits(least));
        atomicMax(&totals.max, ordered_bits(most));
      }
    }
    top = y + 1;
    sum = 0;
    least = most = NAN;
  }
}

Region region_of(int label, const Totals& totals) {
  const auto area = static_cast<double>(totals.area);
  const auto left = static_cast<int>(~totals.not_left);
  const auto top = static_cast<int>(~totals.not_top);
  return {label,
          static_cast<long long>(totals.area),
          totals.x_sum / area,
          totals.y_sum / area,
          left,
          top,
          static_cast<int>(totals.right) + 1 - left,
          static_cast<int>(totals.bottom) + 1 - top,
          totals.sum,
          totals.sum / area,
          from_ordered_bits(~totals.not_min),
          from_ordered_bits(totals.max)};
}

}  // namespace
}  // namespace detail

std::vector<Region> measure_regions(const detail::PlanesOf<std::int32_t>& labels,
                                    const AnyImage& intensity, StreamRef stream) {
  using namespace detail;
  const char* function = "measure_regions";
  require_usable(labels, function);
  require_usable(intensity, function);
  require_room_for_halo(labels.shape, function);
  if (labels.shape.ch != 1 || !(intensity.shape == labels.shape)) {
    throw std::invalid_argument("measure_regions: the labels are " + labels.shape.text() +
                                " and the intensities " + intensity.shape.text() +
                                "; both must be one plane of the same size");
  }
  const Tiles tiles = tiles_of(labels.shape, measuring_threads, measured_rows);
  const auto view = view_as<std::int32_t>(labels);
  const Scratch<int> largest(1, stream);
  largest.set_bytes(0);
  find_largest_label<<<tiles.blocks(), measuring_threads, 0, stream>>>(view, largest.get(), tiles);
  CUDA_CHECK(cudaGetLastError());
  const int count = largest.download().front();
  if (count == 0) return {};
  require_range(count, 1, std::max(1LL * view.w * view.h, 1LL << 20), "the largest label",
                function);

  const Scratch<Totals> totals(count, stream);
  totals.set_bytes(0);
  with_sample_type(intensity, [&](auto sample) {
    add_totals<<<tiles.blocks(), measuring_threads, 0, stream>>>(
        view, view_as<decltype(sample)>(intensity), totals.get(), tiles);
  });
  CUDA_CHECK(cudaGetLastError());
  std::vector<Region> regions;
  regions.reserve(count);
  for (const Totals& one : totals.download()) {
    regions.push_back(region_of(static_cast<int>(regions.size()) + 1, one));
  }
  return regions;
}

}  // namespace dmem
