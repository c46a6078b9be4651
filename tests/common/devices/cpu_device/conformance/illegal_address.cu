// A kernel's illegal address is reported by the next call that waits, and by every call after it.
#include "show.hpp"

__global__ void store(int* target) { *target = 1; }

int main() {
  int* d = nullptr;
  int host = 0;
  SHOW(cudaMalloc(&d, sizeof(int)));
  store<<<1, 1>>>(nullptr);
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaMemcpy(&host, d, sizeof host, cudaMemcpyDeviceToHost));
  store<<<1, 1>>>(d);
  SHOW(cudaGetLastError());
  SHOW(cudaGetDeviceCount(&host));
  SHOW(cudaGetDevice(&host));
  SHOW(cudaSetDevice(0));
  SHOW(cudaFree(d));
  SHOW(cudaMalloc(&d, sizeof(int)));
  SHOW(cudaDeviceReset());
}
