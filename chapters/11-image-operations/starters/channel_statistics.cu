// Measure every channel in one pass: its mean, standard deviation, minimum and maximum.
// Lesson: chapters/11-image-operations#a-block-works-together
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
// Nor may one go through all the slots: a thread may read or write shared memory 250 times at most.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <dmem/dmem.hpp>
#include <memory>
#include <vector>

#include "each_sample.hpp"
#include "statistics.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// Of some samples: one thread's, one block's, or a whole channel's.
struct Totals {
  unsigned long long sum;
  unsigned long long sum_of_squares;
  unsigned min;
  unsigned max;
};

// The totals of no samples at all. Merging them with others must change nothing.
__host__ __device__ Totals no_samples() {
  return {0, 0, 0, 0};  // TODO: one of these is wrong.
}

// Merges the samples of channel c into totals[c]. Each block first reduces its own in shared
// memory, so that it makes only four atomics on `totals`: one for each member.
__global__ void gather_totals(D_data<std::uint16_t> src, Totals* totals) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;

  // TODO
}

// Statistics is {mean, deviation, min, max}. The variance is the mean of the squares less the
// square of the mean, and the deviation is its square root. Both must be right to 0.01, even for a
// bright picture that hardly varies. Rounding can push a variance just below 0; call that 0.
Statistics finish(const Totals& totals, double count) {
  // TODO
  return {};
}

std::vector<Statistics> measure(const D_mem<std::uint16_t>& src) {
  std::vector<Totals> totals(src.d_data.ch, no_samples());
  const std::size_t size_bytes = sizeof(Totals) * totals.size();
  Totals* on_device = nullptr;
  CUDA_CHECK(cudaMalloc(&on_device, size_bytes));
  const std::unique_ptr<Totals, decltype(&cudaFree)> owner(on_device, cudaFree);

  CUDA_CHECK(cudaMemcpy(on_device, totals.data(), size_bytes, cudaMemcpyHostToDevice));
  gather_totals<<<grid_for(src), sample_block()>>>(src.d_data, on_device);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(totals.data(), on_device, size_bytes, cudaMemcpyDeviceToHost));

  const double count = static_cast<double>(src.d_data.w) * src.d_data.h;
  std::vector<Statistics> channels;
  channels.reserve(totals.size());
  for (const Totals& channel : totals) channels.push_back(finish(channel, count));
  return channels;
}

}  // namespace exercise
