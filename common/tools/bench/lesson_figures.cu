// Measures the times and sizes that the lessons quote. docs/performance.md has the method.
#include <algorithm>
#include <cstdio>
#include <dmem/cufft_check.hpp>
#include <dmem/dmem.hpp>
#include <vector>

#include "timing.hpp"

using Bytes = dmem::D_data<std::uint8_t>;
using Floats = dmem::D_data<float>;

// `pixels` has three interleaved samples for each x.
__global__ void swap_red_blue(Bytes pixels) {
  std::uint8_t* pixel = &pixels.val(3 * (blockIdx.x * blockDim.x + threadIdx.x),
                                    blockIdx.y * blockDim.y + threadIdx.y);
  const std::uint8_t red = pixel[0];
  pixel[0] = pixel[2];
  pixel[2] = red;
}

__global__ void deal_out(Bytes pixels, Bytes planes) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  for (int c = 0; c < 3; ++c) planes.val(x, y, c) = pixels.val(3 * x + c, y);
}

template <int radius, bool by_texture>
__global__ void box_filter(Floats src, Floats dst) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      sum += by_texture ? tex2D<float>(src.texture, x + dx + 0.5f, y + dy + 0.5f)
                        : src.val(min(max(x + dx, 0), src.w - 1), min(max(y + dy, 0), src.h - 1));
    }
  }
  dst.val(x, y) = sum / ((2 * radius + 1) * (2 * radius + 1));
}

namespace {

using bench::host_ms;
using bench::Work;

constexpr int side = 8192;
constexpr dim3 block(32, 8);
constexpr dim3 grid(side / 32, side / 8);

double median_of(int rounds, const bench::Measure& measure) {
  return bench::medians({measure}, rounds).front();
}

double device_ms(const Work& work) {
  dmem::Stopwatch stopwatch;
  return median_of(21, [&] {
    stopwatch.start();
    work();
    stopwatch.stop();
    CUDA_CHECK(cudaGetLastError());
    return stopwatch.elapsed_ms();
  });
}

template <typename T>
dmem::D_mem<T> noise(int w, int h, int ch = 1) {
  dmem::D_mem<T> image;
  image.open_2d(w, h, ch);
  std::uint32_t state = 1;
  std::generate_n(image.h_data.ptr, image.h_data.size(),
                  [&] { return static_cast<T>((state = state * 1664525 + 1013904223) >> 24); });
  image.h2d();
  return image;
}

void time_kernels() {
  const auto pixels = noise<std::uint8_t>(3 * side, side);
  const auto planes = noise<std::uint8_t>(side, side, 3);
  std::printf("red and blue swapped: %.3f ms\n",
              device_ms([&] { swap_red_blue<<<grid, block>>>(pixels.d_data); }));
  std::printf("interleaved to planar: %.3f ms\n",
              device_ms([&] { deal_out<<<grid, block>>>(pixels.d_data, planes.d_data); }));
}

void time_memory() {
  constexpr std::size_t bytes = std::size_t{256} << 20;
  void* pinned = nullptr;
  void* device = nullptr;
  std::size_t pitch = 0;
  std::printf("256 MiB, cudaMallocHost: %.1f ms\n", median_of(5, [&] {
                CUDA_CHECK(cudaFreeHost(pinned));
                return host_ms([&] { CUDA_CHECK(cudaMallocHost(&pinned, bytes)); });
              }));
  std::printf(
      "256 MiB, cudaMallocPitch: %.2f ms\n", median_of(5, [&] {
        CUDA_CHECK(cudaFree(device));
        return host_ms([&] { CUDA_CHECK(cudaMallocPitch(&device, &pitch, bytes / side, side)); });
      }));
  std::vector<char> pageable(bytes, 1);
  const auto copy = [](const char* name, void* to, const void* from) {
    const double ms =
        device_ms([&] { CUDA_CHECK(cudaMemcpy(to, from, bytes, cudaMemcpyDefault)); });
    std::printf("256 MiB, %s: %.1f ms, %.1f GB/s\n", name, ms, bytes / ms / 1e6);
  };
  copy("pageable upload", device, pageable.data());
  copy("pageable download", pageable.data(), device);
  copy("pinned upload", device, pinned);
  copy("pinned download", pinned, device);
  CUDA_CHECK(cudaFreeHost(pinned));
  CUDA_CHECK(cudaFree(device));
}

template <int radius>
void time_box_filter(const dmem::D_mem<float>& src, dmem::D_mem<float>& dst) {
  const double by_pointer =
      device_ms([&] { box_filter<radius, false><<<grid, block>>>(src.d_data, dst.d_data); });
  const double by_texture =
      device_ms([&] { box_filter<radius, true><<<grid, block>>>(src.d_data, dst.d_data); });
  std::printf("box filter of side %d: %.3f ms by pointer, %.3f ms by texture\n", 2 * radius + 1,
              by_pointer, by_texture);
}

// The images serve as packed buffers, of which a transform takes the start.
void time_transform(int n, const dmem::D_mem<float>& in, dmem::D_mem<float>& out) {
  cufftHandle plan = 0;
  std::size_t work_bytes = 0;
  const double planning = host_ms([&] { CUFFT_CHECK(cufftPlan2d(&plan, n, n, CUFFT_R2C)); });
  CUFFT_CHECK(cufftGetSize(plan, &work_bytes));
  const double ms = device_ms([&] {
    CUFFT_CHECK(cufftExecR2C(plan, in.d_data.ptr, reinterpret_cast<cufftComplex*>(out.d_data.ptr)));
  });
  CUFFT_CHECK(cufftDestroy(plan));
  std::printf("R2C of side %d: %.3f ms; first plan %.0f ms; work area %.0f MB\n", n, ms, planning,
              static_cast<double>(work_bytes) / 1e6);
}

}  // namespace

int main() try {
  time_kernels();
  time_memory();
  const auto src = noise<float>(side, side);
  auto dst = noise<float>(side, side);
  time_box_filter<0>(src, dst);
  time_box_filter<1>(src, dst);
  time_box_filter<3>(src, dst);
  for (const int n : {4093, 4096, 4116}) time_transform(n, src, dst);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
