// When a kernel's printf appears, and what a failed assert does.
#include <cassert>

#include "show.hpp"

__global__ void speak(int round) {
  printf("round %d: %s %u says %5.2f\n", round, "thread", threadIdx.x, 0.5 * threadIdx.x);
  printf("%s again from %u\n", __func__, threadIdx.x);
}

__global__ void insist(int limit) { assert(static_cast<int>(threadIdx.x) < limit); }

int main() {
  speak<<<1, 3>>>(1);
  std::printf("the host is first\n");
  SHOW(cudaDeviceSynchronize());
  speak<<<1, 1>>>(2);
  Results<int>(1).show("after a copy");
  speak<<<1, 1>>>(3);
  SHOW(cudaStreamSynchronize(nullptr));

  insist<<<1, 4>>>(4);
  SHOW(cudaDeviceSynchronize());
  insist<<<1, 4>>>(3);
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaDeviceReset());
}
