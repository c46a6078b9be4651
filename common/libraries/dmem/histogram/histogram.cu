// The histogram of bytes. Each lane of a warp has bins of its own, in a bank of its own, so no
// picture makes two lanes wait for each other.
#include <algorithm>
#include <dmem/cuda_check.hpp>
#include <dmem/histogram.hpp>

#include <dmem/detail/run.hpp>
#include <dmem/detail/tiles.hpp>

namespace dmem {
namespace detail {
namespace {

constexpr int bins = 256;
constexpr int lanes = 32;
constexpr int counting_threads = 1024;
constexpr int chunk = 16;

// The blocks of a channel share its bytes among them.
__global__ void __launch_bounds__(counting_threads)
    count_bytes(D_data<std::uint8_t> image, unsigned* counts, Tiles tiles) {
  __shared__ unsigned own[bins][lanes];
  const int3 tile = tiles.mine();
  const unsigned lane = threadIdx.x % lanes;
  for (unsigned bin = threadIdx.x / lanes; bin < bins; bin += counting_threads / lanes) {
    own[bin][lane] = 0;
  }
  __syncthreads();

  // Calls visit(row, i) for this thread's share of `across` things in each row.
  const auto share = [&](unsigned across, auto visit) {
    const unsigned all = across * image.h;
    for (std::size_t i = tile.x * counting_threads + threadIdx.x; i < all;
         i += std::size_t{tiles.across} * counting_threads) {
      visit(image.row(static_cast<unsigned>(i) / across, tile.z),
            static_cast<unsigned>(i) % across);
    }
  };
  share(image.w / chunk, [&](const std::uint8_t* row, unsigned i) {
    const std::uint8_t* first = row + std::size_t{i} * chunk;
    const auto run = load_run<chunk>(first, chunk);
#pragma unroll
    for (int k = 0; k < chunk; ++k) atomicAdd(&own[run[k]][lane], 1u);
  });
  // Apart, because in the loop above the same few warps might get the end of every row.
  share(image.w % chunk, [&](const std::uint8_t* row, unsigned i) {
    atomicAdd(&own[row[image.w - 1 - i]][lane], 1u);
  });
  __syncthreads();

  if (threadIdx.x >= bins) return;
  unsigned total = 0;
  for (unsigned k = 0; k < lanes; ++k) total += own[threadIdx.x][(lane + k) % lanes];
  atomicAdd(counts + std::size_t{bins} * tile.z + threadIdx.x, total);
}

// Each block has 32 KiB to clear and to add up, so there are no more than the card runs at once.
unsigned blocks_for_each_channel(unsigned chunks, int channels) {
  int device = 0;
  int processors = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  return std::min<unsigned>(std::max(2 * processors / channels, 1),
                            (chunks - 1) / counting_threads + 1);
}

}  // namespace
}  // namespace detail

void histogram(const detail::PlanesOf<std::uint8_t>& image, unsigned* counts, StreamRef stream) {
  using namespace detail;
  require_usable(image, "histogram");
  if (counts == nullptr) throw std::invalid_argument("histogram: the counts cannot be null");
  const auto [w, h, ch] = image.shape;
  if (std::int64_t{w} * h > UINT_MAX) {
    throw std::invalid_argument("histogram: a channel of " + image.shape.text() +
                                " has more samples than 32 bits can count");
  }
  const unsigned chunks = static_cast<unsigned>(divide_up(w, chunk)) * h;
  const Tiles tiles{blocks_for_each_channel(chunks, ch), 1, static_cast<unsigned>(ch)};
  CUDA_CHECK(cudaMemsetAsync(counts, 0, sizeof(unsigned) * bins * ch, stream));
  count_bytes<<<tiles.blocks(), counting_threads, 0, stream>>>(view_as<std::uint8_t>(image), counts,
                                                               tiles);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem
