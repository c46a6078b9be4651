// The first example of docs/dmem.md, which has to compile and link.
#include <dmem/dmem.hpp>

__global__ void invert(dmem::D_data<std::uint8_t> image) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= image.w) return;
  std::uint8_t& sample = image.val(x, blockIdx.y, blockIdx.z);
  sample = 255 - sample;
}

int main() {
  dmem::D_mem<std::uint8_t> image;
  image.imread("in.png");  // allocates, reads and uploads
  const auto view = image.d_data;
  invert<<<dim3((view.w + 127) / 128, view.h, view.ch), 128>>>(view);
  CUDA_CHECK(cudaGetLastError());
  image.imwrite("out.tif");  // downloads and writes
}
