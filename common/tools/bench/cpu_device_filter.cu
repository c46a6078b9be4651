// cpu_device_filter WIDTH HEIGHT prints the milliseconds of a 5x5 mean filter, and the peak MiB.
// As a .cu file it launches a kernel; compiled as C++ it is the same work in a plain loop.
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "timing.hpp"

#ifndef __CUDACC__
#define __device__
#endif

__device__ inline int clamped(int i, int size) { return i < 0 ? 0 : (i < size ? i : size - 1); }

__device__ inline void filter_pixel(const float* in, float* out, std::size_t pitch_floats,
                                    int width, int height, int x, int y) {
  float sum = 0;
  for (int dy = -2; dy <= 2; ++dy) {
    for (int dx = -2; dx <= 2; ++dx) {
      sum += in[clamped(y + dy, height) * pitch_floats + clamped(x + dx, width)];
    }
  }
  out[y * pitch_floats + x] = sum / 25;
}

#ifdef __CUDACC__
__global__ void filter(const float* in, float* out, std::size_t pitch_floats, int width,
                       int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) filter_pixel(in, out, pitch_floats, width, height, x, y);
}

double time_filter(const std::vector<float>& image, int width, int height, float& last_pixel) {
  const std::size_t row_bytes = width * sizeof(float);
  float* in = nullptr;
  float* out = nullptr;
  std::size_t pitch_bytes = 0;
  cudaMallocPitch(&in, &pitch_bytes, row_bytes, height);
  cudaMallocPitch(&out, &pitch_bytes, row_bytes, height);
  cudaMemcpy2D(in, pitch_bytes, image.data(), row_bytes, row_bytes, height, cudaMemcpyHostToDevice);
  cudaMemset2D(out, pitch_bytes, 0, row_bytes, height);
  const std::size_t pitch_floats = pitch_bytes / sizeof(float);
  const double ms = bench::host_ms([&] {
    filter<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(in, out, pitch_floats, width,
                                                                       height);
    cudaDeviceSynchronize();
  });
  cudaMemcpy(&last_pixel, out + (height - 1) * pitch_floats + width - 1, sizeof(float),
             cudaMemcpyDeviceToHost);
  cudaDeviceReset();
  return ms;
}
#else
double time_filter(const std::vector<float>& image, int width, int height, float& last_pixel) {
  std::vector<float> out(image.size());
  const double ms = bench::host_ms([&] {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x)
        filter_pixel(image.data(), out.data(), width, width, height, x, y);
    }
  });
  last_pixel = out.back();
  return ms;
}
#endif

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int width = static_cast<int>(std::strtol(argv[1], nullptr, 10));
  const int height = static_cast<int>(std::strtol(argv[2], nullptr, 10));
  float last_pixel = 0;
  const double ms = time_filter(std::vector<float>(std::size_t{1} * width * height, 3), width,
                                height, last_pixel);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%.1f %ld\n", ms, usage.ru_maxrss / 1024);
  return last_pixel == 3 ? 0 : 1;
}
