// Convolution by overlap-save, in tiles of 512 x 512 and three launches: along the rows, down the
// columns and back with the filter applied between, and back along the rows. Padding and cropping
// are part of the loads and stores. The filter is real, so two tiles that lie side by side can
// travel as the real and the imaginary part of one.
//
// A transform would spread one NaN or infinity over two whole tiles. So such samples enter it as
// zeros, and a fourth launch adds their products directly. For a clean image it ends at once.
#include <algorithm>
#include <dmem/cuda_check.hpp>
#include <dmem/filters.hpp>

#include <dmem/detail/tiles.hpp>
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

// Whether the plane in hand has a sample that is not finite. Every plane has a new number, so the
// word on the device never needs clearing.
struct NonFiniteFlag {
  unsigned* latest;  // the number of the latest plane that had one; null for the filter
  unsigned plane;

  __device__ void raise() const { *latest = plane; }
  __device__ bool is_raised() const { return *latest == plane; }
};

__device__ bool is_finite(float value) { return fabsf(value) < INFINITY; }

// `work` has a row for each of the image's, and 512 columns for each pair of tiles.
__global__ void __launch_bounds__(fft_threads* rows_in_block)
    rows_forward(D_data<float> image, D_data<float2> work, Windows windows, NonFiniteFlag flag,
                 Tiles tiles) {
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
  float zero_if_finite = 0;
#pragma unroll
  for (const float2& pair : v) zero_if_finite = pair.x * 0 + (pair.y * 0 + zero_if_finite);
  if (zero_if_finite != 0 && flag.latest != nullptr) {
    flag.raise();
#pragma unroll
    for (float2& pair : v) {
      pair = make_float2(is_finite(pair.x) ? pair.x : 0, is_finite(pair.y) ? pair.y : 0);
    }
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

// `image` may be `input`, so if the last launch will need the input, this saves it in `saved`.
__global__ void __launch_bounds__(fft_threads* rows_in_block)
    rows_back(D_data<float2> work, D_data<float> image, int step, D_data<float> input,
              D_data<float> saved, NonFiniteFlag flag, Tiles tiles) {
  __shared__ float2 scratch[rows_in_block][fft_scratch];
  const int3 tile = tiles.mine();
  const int t = threadIdx.x;
  const int y = tile.y * rows_in_block + threadIdx.y;
  FftShare v;
#pragma unroll
  for (int k = 0; k < fft_share; ++k) {
    v[k] = work.val(tile.x * fft_points + t + k * fft_threads, min(y, image.h - 1));
  }
  const bool must_save = flag.is_raised();
  fft512<2>(v, t, scratch[threadIdx.y]);
  if (must_save) {
    const int end = y < image.h ? min(2 * (tile.x + 1) * step, image.w) : 0;
    for (int x = 2 * tile.x * step + t; x < end; x += fft_threads)
      saved.val(x, y) = input.val(x, y);
    __syncthreads();
  }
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

// The lanes of a warp add the products of the sample at (x, y) to the results that it reaches. Of
// those, a NaN skips the ones that a NaN to its left or above it spoils anyway, so the inside of an
// area of NaN costs one addition for each sample.
__device__ void add_products(const D_data<float>& input, const D_data<float>& filter,
                             const D_data<float>& image, int x, int y) {
  const auto is_nan = [&](int i, int j) { return input.val(i, j) != input.val(i, j); };
  const int first_i = is_nan(x, y) && x > 0 && is_nan(x - 1, y) ? filter.w - 1 : 0;
  const int first_j = is_nan(x, y) && y > 0 && is_nan(x, y - 1) ? filter.h - 1 : 0;
  const int across = filter.w - first_i;
  for (int n = threadIdx.x; n < across * (filter.h - first_j); n += 32) {
    const int i = first_i + n % across;
    const int j = first_j + n / across;
    const int to_x = x + i - filter.w / 2;
    const int to_y = y + j - filter.h / 2;
    if (to_x < 0 || to_x >= image.w || to_y < 0 || to_y >= image.h) continue;
    atomicAdd(&image.val(to_x, to_y), input.val(x, y) * filter.val(i, j));
  }
}

// A warp looks through one row at a time.
__global__ void add_non_finite(D_data<float> input, D_data<float> filter, D_data<float> image,
                               NonFiniteFlag flag) {
  if (!flag.is_raised()) return;
  for (int y = blockIdx.x * blockDim.y + threadIdx.y; y < input.h; y += gridDim.x * blockDim.y) {
    for (int left = 0; left < input.w; left += 32) {
      const int x = left + threadIdx.x;
      unsigned found = __ballot_sync(~0u, x < input.w && !is_finite(input.val(x, y)));
      for (; found != 0; found &= found - 1) {
        add_products(input, filter, image, left + __ffs(found) - 1, y);
      }
    }
  }
}

template <typename T>
D_data<T> packed(T* first, int w, int h) {
  return view_of(first, w * sizeof(T), w, h);
}

Tiles row_tiles(const D_data<float2>& work) {
  return tiles_of({work.w, work.h, 1}, fft_points, rows_in_block);
}

// The first two launches.
void transform(const D_data<float>& image, const D_data<float2>& work, const D_data<float2>& to,
               const float2* spectrum, Windows across, Windows down, NonFiniteFlag flag,
               cudaStream_t stream) {
  const Tiles rows = row_tiles(work);
  rows_forward<<<rows.blocks(), dim3(fft_threads, rows_in_block), 0, stream>>>(image, work, across,
                                                                               flag, rows);
  CUDA_CHECK(cudaGetLastError());
  const Tiles strips = tiles_of({to.w, to.h, 1}, columns_in_block, down.step);
  columns<<<strips.blocks(), dim3(columns_in_block, fft_threads), 0, stream>>>(work, to, spectrum,
                                                                               down, strips);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace
}  // namespace detail

template <typename T>
FftConvolution::Array<T> FftConvolution::allocate(std::size_t count) {
  T* first = nullptr;
  CUDA_CHECK(cudaMalloc(&first, count * sizeof(T)));
  return Array<T>(first);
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
  CUDA_CHECK(cudaDeviceSynchronize());  // the filter may come from any stream
  filter_ = allocate<float>(filter.shape.rows() * filter_w_);
  CUDA_CHECK(cudaMemcpy2D(filter_.get(), filter.row_bytes(), filter.ptr, filter.pitch_bytes,
                          filter.row_bytes(), filter_h_, cudaMemcpyDeviceToDevice));
  latest_non_finite_ = allocate<unsigned>(1);
  CUDA_CHECK(cudaMemset(latest_non_finite_.get(), 0, sizeof(unsigned)));
  spectrum_ = allocate<float2>(std::size_t{fft_points} * fft_points);
  const auto rows = allocate<float2>(std::size_t{fft_points} * filter_h_);
  transform(view_as<float>(filter), packed(rows.get(), fft_points, filter_h_),
            packed(spectrum_.get(), fft_points, fft_points), nullptr, filter_windows(filter_w_),
            filter_windows(filter_h_), {}, nullptr);
  CUDA_CHECK(cudaStreamSynchronize(nullptr));
}

void FftConvolution::apply(const detail::PlanesOf<float>& from, const detail::PlanesOf<float>& to,
                           StreamRef stream) {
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
    work_ = allocate<float2>(2 * points);
    work_points_ = 2 * points;
  }
  const D_data<float2> before = packed(work_.get(), work_w, to.shape.h);
  const D_data<float2> after = packed(work_.get() + points, work_w, to.shape.h);
  const Tiles rows = row_tiles(after);
  // `before` is free again by the time that the input is saved.
  const D_data<float> saved = packed(reinterpret_cast<float*>(before.ptr), to.shape.w, to.shape.h);
  constexpr int warps = 8;
  constexpr int most_blocks = 512;
  for (int c = 0; c < to.shape.ch; ++c) {
    const D_data<float> input = view_as<float>(from.plane(c));
    const D_data<float> output = view_as<float>(to.plane(c));
    const NonFiniteFlag flag{latest_non_finite_.get(), ++planes_so_far_};
    transform(input, before, after, spectrum_.get(), across, image_windows(filter_h_), flag,
              stream);
    rows_back<<<rows.blocks(), dim3(fft_threads, rows_in_block), 0, stream>>>(
        after, output, across.step, input, saved, flag, rows);
    add_non_finite<<<std::min(divide_up(input.h, warps), most_blocks), dim3(32, warps), 0,
                     stream>>>(saved, packed(filter_.get(), filter_w_, filter_h_), output, flag);
    CUDA_CHECK(cudaGetLastError());
  }
}

}  // namespace dmem
