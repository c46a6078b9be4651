// An int must lie at a multiple of four bytes.
#include "show.hpp"

__global__ void store(char* bytes, int offset) { *reinterpret_cast<int*>(bytes + offset) = 1; }

int main() {
  char* d = nullptr;
  char host[16];
  SHOW(cudaMalloc(&d, sizeof host));
  store<<<1, 1>>>(d, 4);
  SHOW(cudaDeviceSynchronize());
  store<<<1, 1>>>(d, 6);
  SHOW(cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost));
  SHOW(cudaFree(d));
}
