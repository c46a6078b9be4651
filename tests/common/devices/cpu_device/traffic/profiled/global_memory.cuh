// Ways of reaching global memory. The kernels with a pitch work on an image of `width` by `height`.
#pragma once

constexpr int width = 250;
constexpr int height = 60;
constexpr int count = width * height;

__device__ inline int index_x() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }
__device__ inline int index_y() { return static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y); }

__global__ void coalesced(const float* in, float* out) {
  const int i = index_x();
  if (i < count) out[i] = 2 * in[i];
}

__global__ void misaligned(const float* in, float* out) {
  const int i = index_x();
  if (i < count) out[i + 3] = in[i + 1];
}

__global__ void strided(const float* in, float* out, int stride) {
  const int i = index_x();
  if (i < count) out[i * 2L] = in[i * 1L * stride];
}

__global__ void reversed(const float* in, float* out) {
  const int i = index_x();
  if (i < count) out[count - 1 - i] = in[i];
}

__global__ void gathered(const unsigned char* keys, const float* table, float* out) {
  const int i = index_x();
  if (i < count) out[i] = table[keys[i]];
}

__global__ void broadcast(const float* in, float* out) {
  const int i = index_x();
  if (i < count) out[i] = in[i] * in[blockIdx.x];
}

__global__ void grey_bytes(const unsigned char* in, unsigned char* out, long pitch) {
  const int x = index_x();
  const int y = index_y();
  if (x >= width || y >= height) return;
  out[y * pitch + x] = 255 - in[y * pitch + x];
}

__global__ void x_and_y_swapped(const unsigned char* in, unsigned char* out, long pitch) {
  const int y = index_x();
  const int x = index_y();
  if (x >= width || y >= height) return;
  out[y * pitch + x] = 255 - in[y * pitch + x];
}

__global__ void three_channels(const unsigned char* in, unsigned char* out, long pitch) {
  const long x = index_x();
  const int y = index_y();
  if (x >= width || y >= height) return;
  for (int c = 0; c < 3; ++c) out[y * pitch + 3 * x + c] = in[y * pitch + 3 * x + 2 - c];
}

__global__ void pixels_of_uchar3(const uchar3* in, uchar3* out) {
  const int i = index_x();
  if (i >= count) return;
  const uchar3 pixel = in[i];
  out[i] = make_uchar3(pixel.z, pixel.y, pixel.x);
}

__global__ void pixels_of_uchar4(const uchar4* in, uchar4* out) {
  const int i = index_x();
  if (i >= count) return;
  const uchar4 pixel = in[i];
  out[i] = make_uchar4(pixel.z, pixel.y, pixel.x, pixel.w);
}

__global__ void members_of_uchar4(const uchar4* in, unsigned char* out) {
  const int i = index_x();
  if (i < count) out[i] = (in[i].x + in[i].y + in[i].z) / 3;
}

__global__ void pixels_of_float4(const float4* in, float4* out) {
  const int i = index_x();
  if (i >= count) return;
  const float4 pixel = in[i];
  out[i] = make_float4(pixel.x * pixel.w, pixel.y * pixel.w, pixel.z * pixel.w, 1);
}

__global__ void pixels_of_float3(const float3* in, float* out) {
  const int i = index_x();
  if (i >= count) return;
  const float3 pixel = in[i];
  out[i] = pixel.x + pixel.y + pixel.z;
}

__global__ void doubles(const double* in, double* out) {
  for (int i = index_x(); i < count; i += static_cast<int>(gridDim.x * blockDim.x))
    out[i] = in[i] + 1;
}

__global__ void chunk_for_each_thread(const float* in, float* out, int chunk) {
  const int first = index_x() * chunk;
  float sum = 0;
  for (int i = first; i < first + chunk && i < count; ++i) sum += in[i];
  out[index_x()] = sum;
}

__global__ void repeated_load(const float* in, float* out) {
  const int i = index_x();
  if (i >= count) return;
  const float square = in[i] * in[i];
  out[i] = square + in[i];
}

__global__ void sum_in_memory(const float* in, float* out, int rows) {
  const int x = index_x();
  if (x >= width) return;
  out[x] = 0;
  for (int y = 0; y < rows; ++y) out[x] += in[y * width + x];
}

__global__ void restricted_sum(const float* __restrict__ in, float* __restrict__ out, int rows) {
  const int x = index_x();
  if (x >= width) return;
  out[x] = 0;
  for (int y = 0; y < rows; ++y) out[x] += in[y * width + x];
}

__global__ void box_filter(const unsigned char* in, unsigned char* out, long pitch, int radius) {
  const int x = index_x();
  const int y = index_y();
  if (x >= width || y >= height) return;
  int sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx)
      sum += in[min(max(y + dy, 0), height - 1) * pitch + min(max(x + dx, 0), width - 1)];
  }
  out[y * pitch + x] = sum / ((2 * radius + 1) * (2 * radius + 1));
}

__global__ void laplacian(const float* in, float* out) {
  const int x = index_x();
  const int y = index_y();
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  const int i = y * width + x;
  out[i] = in[i - 1] + in[i + 1] + in[i - width] + in[i + width] - 4 * in[i];
}

__global__ void plain_transpose(const float* in, float* out) {
  const int x = index_x();
  const int y = index_y();
  if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

__global__ void odd_and_even(const float* in, float* out, int rounds) {
  const int i = index_x();
  if (i >= count) return;
  float value = in[i];
  if (i % 2 == 0) {
    for (int k = 0; k < rounds; ++k) value = value * value + 0.25F;
  } else {
    for (int k = 0; k < rounds; ++k) value = value * 0.5F - in[k];
  }
  out[i] = value;
}

__global__ void escape_time(unsigned char* out, long pitch) {
  const int x = index_x();
  const int y = index_y();
  if (x >= width || y >= height) return;
  const float2 c{static_cast<float>(x) / 100 - 2, static_cast<float>(y) / 30 - 1};
  float2 z{0, 0};
  int steps = 0;
  for (; steps < 64 && z.x * z.x + z.y * z.y < 4; ++steps)
    z = {z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y};
  out[y * pitch + x] = steps;
}

__global__ void one_lane(const float* in, float* out) {
  if (threadIdx.x != 0) return;
  float sum = 0;
  for (unsigned i = 0; i < blockDim.x; ++i) sum += in[blockIdx.x * blockDim.x + i];
  out[blockIdx.x] = sum;
}

__global__ void global_histogram(const unsigned char* in, unsigned* bins) {
  const int i = index_x();
  if (i < count) atomicAdd(&bins[in[i]], 1U);
}

__global__ void one_total(const float* in, float* total) {
  const int i = index_x();
  if (i < count) atomicAdd(total, in[i]);
}

__global__ void compaction(const unsigned char* in, unsigned* out) {
  const int i = index_x();
  if (i < count && in[i] > 200) out[atomicAdd(&out[count], 1U) % count] = i;
}
