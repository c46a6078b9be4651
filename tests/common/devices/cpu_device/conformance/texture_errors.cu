// The descriptions that cudaCreateTextureObject refuses.
#include "show.hpp"

#define SHOW_WITH(...)                                                                         \
  {                                                                                            \
    cudaResourceDesc resource{};                                                               \
    resource.resType = cudaResourceTypePitch2D;                                                \
    auto& image = resource.res.pitch2D;                                                        \
    image = {memory, cudaCreateChannelDesc<float>(), 8, 8, 512};                               \
    cudaTextureDesc reading{};                                                                 \
    __VA_ARGS__;                                                                               \
    cudaTextureObject_t texture = 0;                                                           \
    const cudaError_t error = cudaCreateTextureObject(&texture, &resource, &reading, nullptr); \
    std::printf("%s -> %s\n", #__VA_ARGS__, cudaGetErrorName(error));                          \
    if (error == cudaSuccess) cudaDestroyTextureObject(texture);                               \
  }

int main() {
  char* memory = nullptr;
  alignas(512) static char host[4096];
  cudaMalloc(&memory, 64 << 20);
  SHOW_WITH(image.devPtr = memory + 512);
  SHOW_WITH(image.devPtr = memory + 32);
  SHOW_WITH(image.devPtr = nullptr);
  SHOW_WITH(image.devPtr = host);
  SHOW_WITH(image.pitchInBytes = 32);
  SHOW_WITH(image.pitchInBytes = 48);
  SHOW_WITH(image.width = 129);
  SHOW_WITH(image.width = 0);
  SHOW_WITH(image.height = 0);
  SHOW_WITH(image.height = 65000);
  SHOW_WITH(image.height = 65537);
  SHOW_WITH(image.desc = cudaCreateChannelDesc<double>());
  SHOW_WITH(image.desc = cudaCreateChannelDesc<uchar3>());
  SHOW_WITH(image.desc = cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindUnsigned));
  SHOW_WITH(image.desc = cudaCreateChannelDesc<float2>());
  SHOW_WITH(image.desc = cudaCreateChannelDescHalf());
  SHOW_WITH(reading.readMode = cudaReadModeNormalizedFloat);
  SHOW_WITH(image.desc = cudaCreateChannelDesc<int>(),
            reading.readMode = cudaReadModeNormalizedFloat);
  SHOW_WITH(image.desc = cudaCreateChannelDesc<uchar4>(),
            reading.filterMode = cudaFilterModeLinear);
  SHOW_WITH(resource.resType = cudaResourceTypeArray, resource.res.array.array = nullptr);
  SHOW(cudaDestroyTextureObject(0));
  cudaFree(memory);
}
