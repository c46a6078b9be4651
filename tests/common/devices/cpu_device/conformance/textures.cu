// Reading textures: every address mode, both filters, and the hardware's rounding.
#include "show.hpp"

constexpr int width = 5;
constexpr int height = 3;
constexpr int samples = 48;

// A slanting line that starts and ends outside the image.
template <typename T>
__global__ void sample(cudaTextureObject_t texture, float scale_x, float scale_y, T* out) {
  const int t = threadIdx.x;
  out[t] = tex2D<T>(texture, (t * 337 - 5500) * scale_x, (t * 149 - 2000) * scale_y);
}

__global__ void fetch(cudaTextureObject_t bytes, cudaTextureObject_t line, float* out) {
  const int t = threadIdx.x;
  const uchar4 texel = tex1Dfetch<uchar4>(bytes, t - 1);
  out[t] = texel.x + 256 * texel.w;
  out[t + 6] = tex1D<float>(line, 0.75f * t);
}

template <typename Stored, typename Read>
void show_modes(const char* type, cudaTextureReadMode read_mode, bool can_filter, float unit) {
  Stored host[height][width];
  for (int i = 0; i < width * height; ++i)
    host[i / width][i % width] = static_cast<Stored>((i * i * 37 + 11) % 101 * unit);
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  auto& image = resource.res.pitch2D;
  image = {nullptr, cudaCreateChannelDesc<Stored>(), width, height, 0};
  cudaMallocPitch(&image.devPtr, &image.pitchInBytes, sizeof host[0], height);
  cudaMemcpy2D(image.devPtr, image.pitchInBytes, host, sizeof host[0], sizeof host[0], height,
               cudaMemcpyHostToDevice);
  Results<Read> out(samples);
  for (int variant = 0; variant < (can_filter ? 16 : 8); ++variant) {
    cudaTextureDesc reading{};
    reading.addressMode[0] = reading.addressMode[1] =
        static_cast<cudaTextureAddressMode>(variant % 4);
    reading.normalizedCoords = variant / 4 % 2;
    reading.filterMode = static_cast<cudaTextureFilterMode>(variant / 8);
    reading.readMode = read_mode;
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
    const bool normalized = reading.normalizedCoords != 0;
    sample<Read><<<1, samples>>>(texture, normalized ? 1 / 4096.0f : 1 / 1024.0f,
                                 normalized ? 1 / 2048.0f : 1 / 1024.0f, out);
    std::printf("%s, address mode %d, normalized %d, filter %d", type, variant % 4, normalized,
                variant / 8);
    out.show("");
    cudaDestroyTextureObject(texture);
  }
  cudaFree(image.devPtr);
}

void show_one_dimension() {
  const float host[] = {1, 2, 4, 8};
  Results<float> out(12);
  cudaResourceDesc linear{};
  linear.resType = cudaResourceTypeLinear;
  linear.res.linear = {nullptr, cudaCreateChannelDesc<uchar4>(), sizeof host};
  cudaMalloc(&linear.res.linear.devPtr, sizeof host);
  cudaMemcpy(linear.res.linear.devPtr, "0123456789abcdef", sizeof host, cudaMemcpyHostToDevice);
  cudaResourceDesc array{};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  SHOW(cudaMallocArray(&array.res.array.array, &format, 4));
  SHOW(cudaMemcpy2DToArray(array.res.array.array, 0, 0, host, 16, 16, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArray(array.res.array.array, 4, 0, host, 16, 16, 1, cudaMemcpyHostToDevice));
  cudaTextureDesc reading{};
  cudaTextureObject_t textures[2];
  SHOW(cudaCreateTextureObject(&textures[0], &linear, &reading, nullptr));
  reading.filterMode = cudaFilterModeLinear;
  reading.addressMode[0] = cudaAddressModeBorder;
  reading.borderColor[0] = 100;
  SHOW(cudaCreateTextureObject(&textures[1], &array, &reading, nullptr));
  fetch<<<1, 6>>>(textures[0], textures[1], out);
  out.show("one dimension");
  float back[2];
  SHOW(cudaMemcpy2DFromArray(back, 8, array.res.array.array, 4, 0, 8, 1, cudaMemcpyDeviceToHost));
  show_values("from the array", back, 2);
  for (const auto texture : textures) SHOW(cudaDestroyTextureObject(texture));
  SHOW(cudaFreeArray(array.res.array.array));
  cudaFree(linear.res.linear.devPtr);
}

int main() {
  show_modes<float, float>("float", cudaReadModeElementType, true, 1);
  show_modes<unsigned char, float>("8 bits", cudaReadModeNormalizedFloat, true, 2.5f);
  show_modes<unsigned short, float>("16 bits", cudaReadModeNormalizedFloat, true, 611);
  show_modes<short, float>("signed 16 bits", cudaReadModeNormalizedFloat, true, -311);
  show_modes<signed char, float>("signed 8 bits", cudaReadModeNormalizedFloat, true, -1.2f);
  show_modes<short, short>("integers", cudaReadModeElementType, false, -3);
  show_one_dimension();
}
