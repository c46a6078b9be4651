#include <vector>

#include "work_shapes.hpp"

namespace {

constexpr int channels = 3;
constexpr int slots = 256;

class Samples {
 public:
  explicit Samples(int count) {
    cudaMalloc(&data_, sizeof(int) * count);
    cudaMemset(data_, 0, sizeof(int) * count);
  }
  ~Samples() { cudaFree(data_); }
  Samples(const Samples&) = delete;
  Samples& operator=(const Samples&) = delete;

  int* get() const { return data_; }

 private:
  int* data_ = nullptr;
};

__global__ void fill(int* samples, int width, int height, Tiling tiling) {
  if (tiling.only_thread_0 && threadIdx.x + threadIdx.y != 0) return;
  if (tiling.only_block_0 && blockIdx.x + blockIdx.y != 0) return;
  const dim3 block = tiling.only_thread_0 ? dim3(1, 1) : dim3(blockDim);
  const dim3 grid = tiling.only_block_0 ? dim3(1, 1) : dim3(gridDim);
  const int columns = tiling.columns * blockDim.x / block.x;
  const int rows = tiling.rows * blockDim.y / block.y;
  for (int top = (blockIdx.y * block.y + threadIdx.y) * rows; top < height;
       top += grid.y * block.y * rows) {
    for (int left = (blockIdx.x * block.x + threadIdx.x) * columns; left < width;
         left += grid.x * block.x * columns) {
      for (int y = top; y < min(top + rows, height); ++y) {
        for (int x = left; x < min(left + columns, width); ++x) {
          for (int c = blockIdx.z; c < channels; c += gridDim.z) {
            samples[(c * height + y) * width + x] = 255;
          }
        }
      }
    }
  }
}

__global__ void invert_each(int* samples, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) samples[i] = 255 - samples[i];
}

__global__ void set_all(int* samples, int count) {
  for (int i = 0; i < count; ++i) samples[i] = 255;
}

__global__ void add_blocks(const int* samples, int* totals, Reduction reduction) {
  __shared__ int sums[slots];
  const int t = threadIdx.x;
  int mine = samples[blockIdx.x * slots + t];
  int filled = slots;
  if (reduction == Reduction::shuffles) {
    for (int distance = 16; distance > 0; distance /= 2) {
      mine += __shfl_xor_sync(~0U, mine, distance);
    }
    if (t % 32 == 0) sums[t / 32] = mine;
    filled = slots / 32;
  } else {
    sums[t] = mine;
  }
  __syncthreads();
  if (reduction == Reduction::tree) {
    for (int half = slots / 2; half > 0; half /= 2) {
      if (t < half) sums[t] += sums[t + half];
      __syncthreads();
    }
  } else if (reduction == Reduction::in_turns) {
    for (int turn = 1; turn < slots; ++turn) {
      if (t == turn) sums[0] += mine;
      __syncthreads();
    }
  } else if (t == 0) {
    for (int i = 1; i < filled; ++i) mine += sums[i];
    sums[0] = mine;
  }
  if (t == 0) totals[blockIdx.x] = sums[0];
}

__global__ void add_totals(int* totals, int count) {
  for (int i = 1; i < count; ++i) totals[0] += totals[i];
}

}  // namespace

void fill_tiled(int width, int height, const Tiling& tiling) {
  const Samples samples(width * height * channels);
  fill<<<tiling.grid, tiling.block>>>(samples.get(), width, height, tiling);
}

void invert_row_by_row(int width, int height) {
  const Samples samples(width * height);
  int* row = samples.get();
  for (int y = 0; y < height; ++y, row += width) invert_each<<<(width + 63) / 64, 64>>>(row, width);
}

void fill_in_every_thread(int width, int height) {
  const Samples samples(width * height);
  set_all<<<2, 64>>>(samples.get(), width * height);
}

void invert_on_host(int width, int height) {
  const int count = width * height;
  const Samples samples(count);
  std::vector<int> host(count);
  cudaMemcpy(host.data(), samples.get(), sizeof(int) * count, cudaMemcpyDeviceToHost);
  cudaMemcpy(samples.get(), host.data(), sizeof(int) * count, cudaMemcpyHostToDevice);
  invert_each<<<count / slots, slots>>>(samples.get(), count);
}

void invert_from_host(int width, int height) {
  const int count = width * height;
  const Samples samples(count);
  std::vector<int> host(count);
  cudaMemcpy(samples.get(), host.data(), sizeof(int) * count, cudaMemcpyHostToDevice);
  invert_each<<<count / slots, slots>>>(samples.get(), count);
  cudaMemcpy(host.data(), samples.get(), sizeof(int) * count, cudaMemcpyDeviceToHost);
}

void add_up(int width, int height, Reduction reduction) {
  const int blocks = width * height / slots;
  const Samples samples(width * height);
  const Samples totals(blocks);
  add_blocks<<<blocks, slots>>>(samples.get(), totals.get(), reduction);
  add_totals<<<1, 1>>>(totals.get(), blocks);
}
