// Pitched and 3D allocations, with their copies and fills.
#include <cstdint>

#include "show.hpp"

namespace {

void images() {
  for (const std::size_t width : {0, 1, 111, 512, 513, 5000}) {
    for (const std::size_t height : {0, 1, 3}) {
      void* image = nullptr;
      std::size_t pitch = 7;
      const auto error = cudaMallocPitch(&image, &pitch, width, height);
      std::printf("%zu x %zu -> %s, pitch %zu, null %d\n", width, height, cudaGetErrorName(error),
                  pitch, image == nullptr);
      cudaFree(image);
    }
  }
  unsigned char host[4096] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  unsigned char* d = nullptr;
  std::size_t pitch = 0;
  SHOW(cudaMallocPitch(&d, nullptr, 4, 3));
  SHOW(cudaMallocPitch(&d, &pitch, 1 << 30, 1 << 30));
  SHOW(cudaMallocPitch(&d, &pitch, SIZE_MAX, 2));
  SHOW(cudaMallocPitch(&d, &pitch, 4, 3));
  SHOW(cudaMemcpy2D(d, pitch, host, 4, 4, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemset2D(d + pitch + 1, pitch, 0x163, 2, 2));
  SHOW(cudaMemcpy2D(host, 5, d, pitch, 4, 3, cudaMemcpyDeviceToHost));
  show_values("after the fill", host, 15);

  SHOW(cudaMemcpy2D(d, pitch, host, 3, 4, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, 3, host, 4, 4, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, pitch, host, 3, 4, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, pitch, host, 0, 4, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, pitch, host, 3, 4, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, pitch, host, 4, 0, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, pitch, host, 4, 4, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, pitch, host, pitch, pitch, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d + 1, pitch, host, pitch, pitch, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d + 500, pitch, host, 20, 20, 2, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, 4, host, 4, 4, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, pitch, nullptr, 4, 4, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(d, std::size_t{1} << 32, host, 4, 4, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemset2D(d, 3, 0, 4, 3));
  SHOW(cudaMemset2D(d, 3, 0, 4, 1));
  SHOW(cudaMemset2D(d, pitch, 0, 4, 4));
  SHOW(cudaMemset2D(d, pitch, 0, 0, 4));
  SHOW(cudaMemset(d, 0, pitch * 3));
  SHOW(cudaMemset(d, 0, pitch * 3 + 1));
  SHOW(cudaFree(d));
}

void volumes() {
  unsigned char host[4096];
  for (int i = 0; i < 4096; ++i) host[i] = static_cast<unsigned char>(i);
  const cudaExtent extent = make_cudaExtent(4, 3, 2);
  cudaPitchedPtr d{};
  SHOW(cudaMalloc3D(&d, make_cudaExtent(4, 3, 0)));
  SHOW_VALUE(d.ptr == nullptr);
  SHOW(cudaMalloc3D(&d, extent));
  std::printf("pitch %zu, xsize %zu, ysize %zu\n", d.pitch, d.xsize, d.ysize);

  cudaMemcpy3DParms up{};
  up.srcPtr = make_cudaPitchedPtr(host, 4, 4, 3);
  up.dstPtr = d;
  up.extent = extent;
  up.kind = cudaMemcpyHostToDevice;
  SHOW(cudaMemcpy3D(&up));
  SHOW(cudaMemset3D(d, 99, make_cudaExtent(1, 2, 2)));

  unsigned char back[24] = {};
  cudaMemcpy3DParms down{};
  down.srcPtr = d;
  down.srcPos = make_cudaPos(0, 1, 0);
  down.dstPtr = make_cudaPitchedPtr(back, 4, 4, 3);
  down.dstPos = make_cudaPos(1, 0, 0);
  down.extent = make_cudaExtent(3, 2, 2);
  down.kind = cudaMemcpyDeviceToHost;
  SHOW(cudaMemcpy3D(&down));
  show_values("a part of the volume", back, 24);

  cudaMemcpy3DParms p;
#define SHOW_WITH(change) \
  p = up;                 \
  change;                 \
  std::printf("%s -> %s\n", #change, cudaGetErrorName(cudaMemcpy3D(&p)))
  SHOW_WITH(p.extent.width = 5);
  SHOW_WITH(p.extent.height = 4);
  SHOW_WITH(p.extent.depth = 3);
  SHOW_WITH(p.extent.depth = 0);
  SHOW_WITH(p.extent = make_cudaExtent(4, 4, 1));
  SHOW_WITH(p.extent = make_cudaExtent(5, 1, 1));
  SHOW_WITH(p.srcPtr.xsize = 0);
  SHOW_WITH(p.srcPtr.ysize = 2);
  SHOW_WITH(p.srcPtr.ysize = 0);
  SHOW_WITH(p.srcPtr.pitch = 0);
  SHOW_WITH(p.srcPtr.ptr = nullptr);
  SHOW_WITH(p.srcPos.x = 1);
  SHOW_WITH(p.srcPos.y = 1);
  SHOW_WITH(p.dstPos.x = 510);
  SHOW_WITH(p.dstPos.y = 1);
  SHOW_WITH(p.dstPos.z = 1);
  SHOW_WITH(p.kind = cudaMemcpyDeviceToHost);
  SHOW_WITH(p.kind = cudaMemcpyHostToHost);
  SHOW_WITH(p.kind = cudaMemcpyDefault);
  SHOW(cudaMemcpy3D(nullptr));
  SHOW(cudaMemset3D(d, 0, make_cudaExtent(513, 3, 2)));
  SHOW(cudaMemset3D(d, 0, make_cudaExtent(4, 4, 2)));
  SHOW(cudaMemset3D(d, 0, make_cudaExtent(4, 3, 3)));
  SHOW(cudaFree(d.ptr));
}

}  // namespace

int main() {
  images();
  volumes();
}
