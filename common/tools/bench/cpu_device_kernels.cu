// cpu_device_kernels filter|product WIDTH HEIGHT prints the seconds that a 5x5 mean filter or a
// tiled product of square matrices takes, by the clock and of the processor, and the peak MiB. As a
// .cu file it launches a kernel; compiled as C++ it does the same work in plain loops.
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <vector>

#ifndef __CUDACC__
#define __device__
using std::max;
using std::min;
#endif

namespace {

template <typename Work>
void print_time_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t ticks = std::clock();
  work();
  std::printf("%.2f %.2f",
              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
              static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC);
}

__device__ inline float mean_around(const float* in, std::size_t pitch_floats, int width,
                                    int height, int x, int y) {
  float sum = 0;
  for (int dy = -2; dy <= 2; ++dy) {
    const float* row = in + min(max(y + dy, 0), height - 1) * pitch_floats;
    for (int dx = -2; dx <= 2; ++dx) sum += row[min(max(x + dx, 0), width - 1)];
  }
  return sum / 25;
}

#ifdef __CUDACC__
constexpr int tile = 16;

__global__ void filter(const float* in, float* out, std::size_t pitch_floats, int width,
                       int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    out[y * pitch_floats + x] = mean_around(in, pitch_floats, width, height, x, y);
}

__global__ void product(const float* a, const float* b, float* c, int side) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int column = threadIdx.x;
  const int row = threadIdx.y;
  const int x = blockIdx.x * tile + column;
  const int y = blockIdx.y * tile + row;
  float sum = 0;
  for (int first = 0; first < side; first += tile) {
    a_tile[row][column] = a[y * side + first + column];
    b_tile[row][column] = b[(first + row) * side + x];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a_tile[row][k] * b_tile[k][column];
    __syncthreads();
  }
  c[y * side + x] = sum;
}

float last_result(bool is_filter, const std::vector<float>& ones, int width, int height) {
  const std::size_t count = std::size_t{1} * width * height;
  float* in = nullptr;
  float* out = nullptr;
  cudaMalloc(&in, ones.size() * sizeof(float));
  cudaMalloc(&out, count * sizeof(float));
  cudaMemcpy(in, ones.data(), ones.size() * sizeof(float), cudaMemcpyHostToDevice);
  const dim3 block(tile, tile);
  const dim3 grid((width + tile - 1) / tile, (height + tile - 1) / tile);
  print_time_of([&] {
    if (is_filter) filter<<<grid, block>>>(in, out, width, width, height);
    if (!is_filter) product<<<grid, block>>>(in, in + count, out, width);
    cudaDeviceSynchronize();
  });
  float last = 0;
  cudaMemcpy(&last, out + count - 1, sizeof last, cudaMemcpyDeviceToHost);
  cudaDeviceReset();
  return last;
}
#else
float last_result(bool is_filter, const std::vector<float>& ones, int width, int height) {
  std::vector<float> out(std::size_t{1} * width * height);
  print_time_of([&] {
    for (int y = 0; y < height; ++y) {
      float* const row = &out[std::size_t{1} * y * width];
      for (int x = 0; is_filter && x < width; ++x)
        row[x] = mean_around(ones.data(), width, width, height, x, y);
      for (int k = 0; !is_filter && k < width; ++k) {
        for (int x = 0; x < width; ++x)
          row[x] += ones[y * width + k] * ones[(height + k) * width + x];
      }
    }
  });
  return out.back();
}
#endif

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const bool is_filter = std::strcmp(argv[1], "filter") == 0;
  const int width = static_cast<int>(std::strtol(argv[2], nullptr, 10));
  const int height = static_cast<int>(std::strtol(argv[3], nullptr, 10));
  const std::vector<float> ones(std::size_t{is_filter ? 1U : 2U} * width * height, 1);
  const float last = last_result(is_filter, ones, width, height);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf(" %ld\n", usage.ru_maxrss / 1024);
  return last == static_cast<float>(is_filter ? 1 : width) ? 0 : 1;
}
