// invert IN.csv OUT.tif OUT.csv [MISTAKE]. With a fourth argument, the kernel runs off each row.
#include <dmem/dmem.hpp>

__global__ void invert(dmem::D_data<float> image) {
  const int x = threadIdx.x;
  const int y = blockIdx.x;
  image.val(x, y) = 255 - image.tex(x, y);  // the finding
}

int main(int argc, char** argv) {
  dmem::D_mem<float> image;
  image.read_csv(argv[1]);
  invert<<<image.d_data.h, image.d_data.w + (argc > 4)>>>(image.d_data);
  CUDA_CHECK(cudaGetLastError());
  image.imwrite(argv[2]);

  dmem::H_data<float> again;
  again.imread(argv[2]);
  again.write_csv(argv[3]);
}
