// A kernel cannot use ordinary host memory.
#include <vector>

#include "show.hpp"

__global__ void store(int* target) { *target = 1; }

int main() {
  std::vector<int> host(1);
  store<<<1, 1>>>(host.data());
  SHOW(cudaDeviceSynchronize());
  SHOW_VALUE(host[0]);
}
