// The plainest launch there is: a thread for each sample.
#pragma once

#include <algorithm>

#include "image.hpp"

namespace bench {

template <typename T, typename Visit>
__global__ void visit_samples(dmem::D_data<T> image, Visit visit) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= image.w) return;
  for (int y = blockIdx.y; y < image.h; y += gridDim.y) visit(image, x, y, blockIdx.z);
}

// Queues visit(image, x, y, c) for every sample.
template <typename T, typename Visit>
void each_sample(const dmem::D_data<T>& image, Visit visit) {
  const dim3 grid((image.w + 255) / 256, std::min(image.h, 65535), image.ch);
  visit_samples<<<grid, 256>>>(image, visit);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace bench
