// Minimum, maximum, mean and deviation in one pass. Each block leaves its sums in memory and a
// second launch adds them in a fixed order, so the same image always gives the same bits.
#include <dmem/statistics.hpp>

#include "../kernel_pieces/scratch.hpp"
#include "visit.hpp"

namespace dmem {
namespace detail {
namespace {

// The sums are of each sample's difference from the plane's origin. Without that, a small deviation
// about a large mean would be lost in the rounding of the squares.
struct Moments {
  double count;
  double sum;
  double squares;
  float min;
  float max;

  __device__ static Moments none() { return {0, 0, 0, NAN, NAN}; }
  __device__ void add(const Moments& more) {
    count += more.count;
    sum += more.sum;
    squares += more.squares;
    min = fminf(min, more.min);
    max = fmaxf(max, more.max);
  }
};

template <typename T>
__device__ T origin_of(const D_data<T>& image, int plane) {
  const T sample = image.val(image.w / 2, image.h / 2, plane);
  return fabsf(to_float(sample)) < INFINITY ? sample : T{0};
}

// Thread 0 gets the total of the block.
__device__ Moments total_of_block(Moments mine) {
  __shared__ Moments of_warps[visiting_warps];
#pragma unroll
  for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
    const auto other = [&](auto value) { return __shfl_xor_sync(~0u, value, distance); };
    mine.add({other(mine.count), other(mine.sum), other(mine.squares), other(mine.min),
              other(mine.max)});
  }
  if (threadIdx.x % warp_lanes == 0) of_warps[threadIdx.x / warp_lanes] = mine;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int warp = 1; warp < visiting_warps; ++warp) mine.add(of_warps[warp]);
  }
  return mine;
}

template <typename Each>
__device__ Moments moments_of_patch(Each each, float origin) {
  Moments moments = Moments::none();
  int count = 0;
  each([&](float sample) {
    if (sample != sample) return;
    const double difference = static_cast<double>(sample) - origin;
    ++count;
    moments.sum += difference;
    moments.squares += difference * difference;
    moments.min = fminf(moments.min, sample);
    moments.max = fmaxf(moments.max, sample);
  });
  moments.count = count;
  return moments;
}

// Integers are added exactly, and moved to the origin afterwards.
template <typename Each, typename T>
__device__ Moments moments_of_patch(Each each, T origin) {
  using Square = std::conditional_t<sizeof(T) == 1, unsigned, unsigned long long>;
  unsigned count = 0, sum = 0, least = ~0u, most = 0;
  Square squares = 0;
  each([&](unsigned sample) {
    ++count;
    sum += sample;
    squares += Square{sample} * sample;
    least = min(least, sample);
    most = max(most, sample);
  });
  if (count == 0) return Moments::none();
  const int moved_sum = static_cast<int>(sum - count * origin);
  const Square moved_squares = squares + Square{count * origin} * origin - Square{2 * sum} * origin;
  return {static_cast<double>(count), static_cast<double>(moved_sum),
          static_cast<double>(moved_squares), static_cast<float>(least), static_cast<float>(most)};
}

template <typename T>
__global__ void __launch_bounds__(visiting_threads, 4)
    add_moments(Patches<T> patches, Moments* of_blocks) {
  const T origin = origin_of(patches.image, patches.tiles.mine().z);
  Moments mine = Moments::none();
  patches.for_each([&](auto each) { mine.add(moments_of_patch(each, origin)); });
  mine = total_of_block(mine);
  if (threadIdx.x == 0) of_blocks[blockIdx.x] = mine;
}

// A block for each plane.
template <typename T>
__global__ void __launch_bounds__(visiting_threads)
    conclude(D_data<T> image, const Moments* of_blocks, unsigned blocks, Statistics* results) {
  const double origin = origin_of(image, blockIdx.x);
  Moments all = Moments::none();
  for (unsigned i = threadIdx.x; i < blocks; i += visiting_threads) {
    all.add(of_blocks[blockIdx.x * blocks + i]);
  }
  all = total_of_block(all);
  if (threadIdx.x != 0) return;
  const double offset = all.sum / all.count;
  const double variance = all.squares / all.count - offset * offset;
  results[blockIdx.x] = {static_cast<long long>(all.count), all.min, all.max, origin + offset,
                         variance < 0 ? 0 : sqrt(variance)};
}

}  // namespace
}  // namespace detail

void queue_statistics(const AnyImage& image, Statistics* results, StreamRef stream) {
  using namespace detail;
  require_usable(image, "statistics");
  require_room_for_halo(image.shape, "statistics");
  if (results == nullptr) throw std::invalid_argument("statistics: the results cannot be null");
  with_sample_type(image, [&](auto sample) {
    const Patches<decltype(sample)> patches(image, 4);
    const Scratch<Moments> of_blocks(patches.tiles.blocks(), stream);
    add_moments<<<patches.tiles.blocks(), visiting_threads, 0, stream>>>(patches, of_blocks.get());
    conclude<<<image.shape.ch, visiting_threads, 0, stream>>>(patches.image, of_blocks.get(),
                                                              patches.tiles.across, results);
    CUDA_CHECK(cudaGetLastError());
  });
}

std::vector<Statistics> statistics(const AnyImage& image, StreamRef stream) {
  detail::require_usable(image, "statistics");
  const detail::Scratch<Statistics> results(image.shape.ch, stream);
  queue_statistics(image, results.get(), stream);
  return results.download();
}

}  // namespace dmem
