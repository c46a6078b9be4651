// Convolution by overlap-save, in tiles of 512 x 512 and three launches: along the rows, down the
// columns and back with the filter applied between, and back along the rows. Padding and cropping
// are part of the loads and stores. The filter is real, so two tiles that lie side by side can
// travel as the real and the imaginary part of one.
#include <dmem/cuda_check.hpp>
#include <dmem/filters.hpp>

#include "../core/tiles.hpp"
#include "fft512.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int largest_filter_side = 257;
constexpr int rows_in_block = 4;
constexpr int columns_in_block = 8;

// Along one axis, tile n reads 512 samples from n * step - lead on, and gives `step` results.
struct Windows {
  int lead;
  int step;
};

// The filter lies at the end of its window, which puts the results that have not wrapped round at
// the start of theirs. Steps of whole warps keep the stores aligned.
Windows image_windows(int filter_side) {
  return {filter_side - filter_side / 2, (fft_points - filter_side) / 32 * 32};
}
Windows filter_windows(int filter_side) { return {fft_points - filter_side, fft_points}; }

// `work` has a row for each of the image's, and 512 columns for each pair of tiles.
__global__ void __launch_bounds__(fft_threads* rows_in_block)
    rows_forward(D_data<float> image, D_data<float2> work, Windows windows, Tiles tiles) {
  __shared__ float2 scratch[rows_in_block][fft_scratch];
  const int3 tile = tiles.mine();
  const int t = threadIdx.x;
  const int y = tile.y * rows_in_block + threadIdx.y;
  const float* row = image.row(min(y, image.h - 1));
  const auto sample = [&](int x) { return x >= 0 && x < image.w ? row[x] : 0.0f; };
  FftShare v;
#pragma unroll
  for (int k = 0; k < fft_share; ++k) {
    const int x = 2 * tile.x * windows.step - windows.lead + t + k * fft_threads;
    v[k] = make_float2(sample(x), sample(x + windows.step));
  }
  fft512<2>(v, t, scratch[threadIdx.y]);
  if (y >= image.h) return;
#pragma unroll
  for (int k = 0; k < fft_share; ++k) work.val(tile.x * fft_points + t + k * fft_threads, y) = v[k];
}

// With a `spectrum`, this filters, and leaves the parts exchanged for rows_back. Without one, it
// makes the spectrum, divided as the inverse needs it.
__global__ void __launch_bounds__(fft_threads* columns_in_block, 2)
    columns(D_data<float2> from, D_data<float2> to, const float2* spectrum, Windows windows,
            Tiles tiles) {
  __shared__ float2 scratch[columns_in_block][fft_scratch];
  const int3 tile = tiles.mine();
  const int t = threadIdx.y;
  const int x = tile.x * columns_in_block + threadIdx.x;
  const int top = tile.y * windows.step;
  FftShare v;
#pragma unroll
  for (int k = 0; k < fft_share; ++k) {
    const int y = top - windows.lead + t + k * fft_threads;
    v[k] = y >= 0 && y < from.h ? from.val(x, y) : make_float2(0, 0);
  }
  fft512<1>(v, t, scratch[threadIdx.x]);
  if (spectrum == nullptr) {
#pragma unroll
    for (float2& point : v) point = times(point, make_float2(1.0f / fft_points / fft_points, 0));
  } else {
#pragma unroll
    for (int k = 0; k < fft_share; ++k) {
      v[k] = exchanged(times(v[k], spectrum[(t + k * fft_threads) * fft_points + x % fft_points]));
    }
    fft512<1>(v, t, scratch[threadIdx.x]);
  }
#pragma unroll
  for (int k = 0; k < fft_share; ++k) {
    const int row = t + k * fft_threads;
    if (row < windows.step && top + row < to.h) to.val(x, top + row) = v[k];
  }
}

__global__ void __launch_bounds__(fft_threads* rows_in_block)
    rows_back(D_data<float2> work, D_data<float> image, int step, Tiles tiles) {
  __shared__ float2 scratch[rows_in_block][fft_scratch];
  const int3 tile = tiles.mine();
  const int t = threadIdx.x;
  const int y = tile.y * rows_in_block + threadIdx.y;
  FftShare v;
#pragma unroll
  for (int k = 0; k < fft_share; ++k) {
    v[k] = work.val(tile.x * fft_points + t + k * fft_threads, min(y, image.h - 1));
  }
  fft512<2>(v, t, scratch[threadIdx.y]);
  if (y >= image.h) return;
#pragma unroll
  for (int k = 0; k < fft_share; ++k) {
    if (t + k * fft_threads >= step) continue;
    const int x = 2 * tile.x * step + t + k * fft_threads;
    const float2 pair = exchanged(v[k]);
    if (x < image.w) image.val(x, y) = pair.x;
    if (x + step < image.w) image.val(x + step, y) = pair.y;
  }
}

D_data<float2> packed(float2* first, int w, int h) { return {first, w * sizeof(float2), w, h, 1}; }

Tiles row_tiles(const D_data<float2>& work) {
  return tiles_of({work.w, work.h, 1}, fft_points, rows_in_block);
}

// The first two launches.
void transform(const D_data<float>& image, const D_data<float2>& work, const D_data<float2>& to,
               const float2* spectrum, Windows across, Windows down, cudaStream_t stream) {
  const Tiles rows = row_tiles(work);
  rows_forward<<<rows.blocks(), dim3(fft_threads, rows_in_block), 0, stream>>>(image, work, across,
                                                                               rows);
  CUDA_CHECK(cudaGetLastError());
  const Tiles strips = tiles_of({to.w, to.h, 1}, columns_in_block, down.step);
  columns<<<strips.blocks(), dim3(columns_in_block, fft_threads), 0, stream>>>(work, to, spectrum,
                                                                               down, strips);
  CUDA_CHECK(cudaGetLastError());
}

D_data<float> channel_of(const Planes& planes, int c) {
  const D_data<float> all = view_as<float>(planes);
  return {all.row(0, c), all.pitch, all.w, all.h, 1};
}

}  // namespace
}  // namespace detail

FftConvolution::Points FftConvolution::allocate(std::size_t count) {
  float2* first = nullptr;
  CUDA_CHECK(cudaMalloc(&first, count * sizeof(float2)));
  return Points(first);
}

FftConvolution::FftConvolution(const detail::PlanesOf<float>& filter)
    : filter_w_(filter.shape.w), filter_h_(filter.shape.h) {
  using namespace detail;
  require_usable(filter, "FftConvolution");
  if (filter.shape.ch != 1 || std::max(filter_w_, filter_h_) > largest_filter_side) {
    throw std::invalid_argument("FftConvolution: the filter is " + filter.shape.text() +
                                ", and must have one channel and sides of at most " +
                                std::to_string(largest_filter_side));
  }
  spectrum_ = allocate(std::size_t{fft_points} * fft_points);
  const Points rows = allocate(std::size_t{fft_points} * filter_h_);
  transform(view_as<float>(filter), packed(rows.get(), fft_points, filter_h_),
            packed(spectrum_.get(), fft_points, fft_points), nullptr, filter_windows(filter_w_),
            filter_windows(filter_h_), nullptr);
  CUDA_CHECK(cudaStreamSynchronize(nullptr));
}

void FftConvolution::apply(const detail::PlanesOf<float>& from, const detail::PlanesOf<float>& to,
                           cudaStream_t stream) {
  using namespace detail;
  const char* function = "FftConvolution::apply";
  if (!spectrum_) throw std::logic_error(std::string(function) + ": it has no filter");
  require_pair(from, to, function);
  require_same_or_apart(from, to, function);
  require_room_for_halo(to.shape, function);

  const Windows across = image_windows(filter_w_);
  const int work_w = divide_up(to.shape.w, 2 * across.step) * fft_points;
  const std::size_t points = static_cast<std::size_t>(work_w) * to.shape.h;
  if (!work_ || work_points_ < 2 * points) {
    work_ = allocate(2 * points);
    work_points_ = 2 * points;
  }
  const D_data<float2> before = packed(work_.get(), work_w, to.shape.h);
  const D_data<float2> after = packed(work_.get() + points, work_w, to.shape.h);
  const Tiles rows = row_tiles(after);
  for (int c = 0; c < to.shape.ch; ++c) {
    transform(channel_of(from, c), before, after, spectrum_.get(), across, image_windows(filter_h_),
              stream);
    rows_back<<<rows.blocks(), dim3(fft_threads, rows_in_block), 0, stream>>>(
        after, channel_of(to, c), across.step, rows);
    CUDA_CHECK(cudaGetLastError());
  }
}

}  // namespace dmem
