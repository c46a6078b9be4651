// Whole kernels of the kind that a user would profile.
#pragma once

#include "global_memory.cuh"

__constant__ float weights[9] = {1, 8, 28, 56, 70, 56, 28, 8, 1};

__global__ void sobel(const unsigned char* in, short* out, long pitch) {
  const int x = index_x();
  const int y = index_y();
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  const auto at = [&](int dx, int dy) { return in[(y + dy) * pitch + x + dx]; };
  const int across = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
  const int down = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
  out[y * pitch + x] = static_cast<short>(abs(across) + abs(down));
}

__global__ void median(const unsigned short* in, unsigned short* out) {
  const int x = index_x();
  const int y = index_y();
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  unsigned short window[9];
  for (int i = 0; i < 9; ++i) {
    const unsigned short value = in[(y + i / 3 - 1) * width + x + i % 3 - 1];
    int place = i;
    for (; place > 0 && window[place - 1] > value; --place) window[place] = window[place - 1];
    window[place] = value;
  }
  out[y * width + x] = window[4];
}

__global__ void sheared(const float* in, float* out) {
  const int x = index_x();
  const int y = index_y();
  if (x >= width || y >= height) return;
  const float* corner = in + static_cast<long>(y + x / 5) * width + (3 * x + y) / 4;
  out[y * width + x] = (corner[0] + corner[1] + corner[width] + corner[width + 1]) / 4;
}

__global__ void blurred_rows(const float* in, float* out) {
  __shared__ float row[256 + 8];
  for (unsigned i = threadIdx.x; i < 256 + 8; i += 256) row[i] = in[blockIdx.x * 256 + i];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < 9; ++i) sum += weights[i] * row[threadIdx.x + i];
  out[index_x()] = sum;
}

__global__ void complex_product(const float2* a, const float2* b, float2* out) {
  const int i = index_x();
  if (i < count) out[i] = {a[i].x * b[i].x - a[i].y * b[i].y, a[i].x * b[i].y + a[i].y * b[i].x};
}

__global__ void split_into_planes(const unsigned char* in, float* out, int channels) {
  const int i = index_x();
  if (i >= count) return;
  for (int c = 0; c < channels; ++c) out[c * count + i] = in[i * channels + c];
}

__global__ void threshold_in_place(unsigned char* image) {
  const int i = index_x();
  if (i >= count) return;
  if (image[i] > 127) {
    image[i] = 255;
  } else {
    image[i] = 0;
  }
}

__global__ void running_sums(const unsigned* in, unsigned* out) {
  __shared__ unsigned sums[256];
  sums[threadIdx.x] = in[index_x()];
  for (unsigned step = 1; step < 256; step *= 2) {
    __syncthreads();
    const unsigned earlier = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
    __syncthreads();
    sums[threadIdx.x] += earlier;
  }
  out[index_x()] = sums[threadIdx.x];
}

__global__ void bitonic_sort(const unsigned* in, unsigned* out) {
  __shared__ unsigned keys[256];
  const unsigned i = threadIdx.x;
  keys[i] = in[index_x()];
  __syncthreads();
  for (unsigned run = 2; run <= blockDim.x; run *= 2) {
    for (unsigned step = run / 2; step > 0; step /= 2) {
      const unsigned other = i ^ step;
      if (other > i && (keys[i] > keys[other]) == ((i & run) == 0)) {
        const unsigned kept = keys[i];
        keys[i] = keys[other];
        keys[other] = kept;
      }
      __syncthreads();
    }
  }
  out[index_x()] = keys[i];
}
