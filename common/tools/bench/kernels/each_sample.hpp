// The plainest launch there is: a thread for each sample.
#pragma once

#include <algorithm>

#include "image.hpp"

namespace bench {

template <typename Action>
__device__ void with_sample(const Samples& image, int x, int y, int c, Action action) {
  std::uint8_t* row = image.row(y, c);
  if (image.sample_bytes == 1) return action(row[x]);
  if (image.sample_bytes == 2) return action(reinterpret_cast<std::uint16_t*>(row)[x]);
  if (image.sample_bytes == 8) return action(reinterpret_cast<double*>(row)[x]);
  if (image.is_real) return action(reinterpret_cast<float*>(row)[x]);
  action(reinterpret_cast<unsigned*>(row)[x]);
}

__device__ inline double get(const Samples& image, int x, int y, int c = 0) {
  double value = 0;
  with_sample(image, x, y, c, [&](auto sample) { value = sample; });
  return value;
}

__device__ inline double get_clamped(const Samples& image, int x, int y) {
  return get(image, min(max(x, 0), image.w - 1), min(max(y, 0), image.h - 1));
}

// Rounds and saturates.
__device__ inline void put(const Samples& image, int x, int y, int c, double value) {
  if (!image.is_real) value = fmin(fmax(rint(value), 0.0), image.range());
  with_sample(image, x, y, c, [&](auto& sample) { sample = value; });
}

template <typename Visit>
__global__ void visit_samples(int w, int h, Visit visit) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= w) return;
  for (int y = blockIdx.y; y < h; y += gridDim.y) visit(x, y, blockIdx.z);
}

// Queues visit(x, y, c) for every sample.
template <typename Image, typename Visit>
void each_sample(const Image& image, Visit visit) {
  const dim3 grid((image.w + 255) / 256, std::min(image.h, 65535), image.ch);
  visit_samples<<<grid, 256>>>(image.w, image.h, visit);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace bench
