// Choosing a device, and the properties that every current GPU shares.
#include "show.hpp"

int main() {
  int count = 0;
  int device = -1;
  SHOW(cudaGetDeviceCount(&count));
  SHOW(cudaGetDeviceCount(nullptr));
  SHOW(cudaGetDevice(&device));
  SHOW_VALUE(device);
  SHOW(cudaSetDevice(0));
  SHOW(cudaSetDevice(count));
  SHOW(cudaSetDevice(-1));

  cudaDeviceProp p{};
  SHOW(cudaGetDeviceProperties(&p, count));
  SHOW(cudaGetDeviceProperties(nullptr, 0));
  SHOW(cudaGetDeviceProperties(&p, 0));
  SHOW_VALUE(p.warpSize);
  SHOW_VALUE(p.maxThreadsPerBlock);
  show_values("maxThreadsDim", p.maxThreadsDim, 3);
  show_values("maxGridSize", p.maxGridSize, 3);
  SHOW_VALUE(p.sharedMemPerBlock);
  SHOW_VALUE(p.totalConstMem);
  SHOW_VALUE(p.regsPerBlock);
  SHOW_VALUE(p.memPitch);
  SHOW_VALUE(p.textureAlignment);
  SHOW_VALUE(p.texturePitchAlignment);
  show_values("maxTexture2DLinear", p.maxTexture2DLinear, 3);
  SHOW_VALUE(p.unifiedAddressing);

  int value = 0;
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrMaxThreadsPerBlock, 0));
  SHOW_VALUE(value);
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, count));

  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  SHOW(cudaMemGetInfo(&free_bytes, &total_bytes));
  SHOW_VALUE(total_bytes == p.totalGlobalMem && free_bytes <= total_bytes);

  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  for (const int code :
       {0,  1,   2,   3,   4,   9,   12,  13,  17,  18,  20,  21,  26,  27,  35,  46,  52,
        98, 100, 101, 209, 400, 600, 700, 701, 702, 710, 712, 713, 716, 719, 801, 999, 1000}) {
    const auto error = static_cast<cudaError_t>(code);
    std::printf("%d %s: %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
  }
}
