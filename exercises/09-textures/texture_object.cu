// Write a class that owns a texture over a pitched grey image of 16-bit samples.
// Lesson: chapters/09-textures#making-a-texture
//
// With either filter, reads give floats from 0 to 1. Coordinates count texels, and are clamped at
// every edge. If CUDA refuses, the constructor throws a std::runtime_error, as CUDA_CHECK does.
// The pixels remain the caller's.
//
// The threads must go on sharing the work, as they do now.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <stdexcept>

namespace exercise {

class Texture {
 public:
  Texture(std::uint16_t* pixels, std::size_t pitch_bytes, int width, int height,
          cudaTextureFilterMode filter) {
    // TODO: say where the image lies and how to read it, and create handle_.
  }

  // TODO: write the destructor.

  // A copy would destroy the same texture a second time.
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  cudaTextureObject_t handle() const { return handle_; }

 private:
  cudaTextureObject_t handle_ = 0;
};

// The rest is finished. It reads your texture at a list of points.

__global__ void read_points(cudaTextureObject_t texture, const float2* points, float* values,
                            int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = tex2D<float>(texture, points[i].x, points[i].y);
}

void sample_texture(std::uint16_t* pixels, std::size_t pitch_bytes, int width, int height,
                    cudaTextureFilterMode filter, const float2* points, float* values, int count) {
  const Texture texture(pixels, pitch_bytes, width, height, filter);
  if (texture.handle() == 0) throw std::logic_error("the constructor has created no texture");
  read_points<<<(count + 127) / 128, 128>>>(texture.handle(), points, values, count);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());  // the texture must outlive the kernel
}

}  // namespace exercise
