// Read one channel of a planar image through the texture that covers them all.
// Lesson: chapters/09-textures#one-texture-many-channels
//
// Whole coordinates are pixel centres: tex(3, 5, c) is exactly that pixel of channel c. Fractions
// are left to the texture's filter, which may be point or linear. Coordinates beyond any edge read
// as that edge, and nothing of another channel ever gets in.
//
// The threads must go on sharing the work, as they do now.
#include <dmem/cuda_check.hpp>

namespace exercise {

struct D_data {
  cudaTextureObject_t texture;  // floats, h * ch rows; clamps, and its coordinates count texels
  int w;
  int h;  // of one channel
  int ch;

  __device__ float tex(float x, float y, int c) const {
    // TODO: keep within channel c, and aim at the right place in the stack.
    return tex2D<float>(texture, x, y);
  }
};

// The rest is finished. It calls your tex at a list of points, whose z is the channel.

__global__ void read_points(D_data image, const float3* points, float* values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = image.tex(points[i].x, points[i].y, static_cast<int>(points[i].z));
}

void sample_channels(cudaTextureObject_t texture, int w, int h, int ch, const float3* points,
                     float* values, int count) {
  read_points<<<(count + 127) / 128, 128>>>(D_data{texture, w, h, ch}, points, values, count);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
