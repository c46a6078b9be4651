// cudaMalloc, cudaFree, cudaMemcpy and cudaMemset, used rightly and wrongly.
#include <cstdint>

#include "show.hpp"

int main() {
  unsigned char host[2048] = {1, 2, 3, 4, 5, 6, 7, 8};
  unsigned char other[2048] = {};
  unsigned char* a = host;
  unsigned char* b = nullptr;
  SHOW(cudaMalloc(&a, 0));
  SHOW_VALUE(a == nullptr);
  a = host;
  SHOW(cudaMalloc(&a, std::size_t{1} << 50));
  SHOW_VALUE(a == nullptr);
  SHOW(cudaMalloc(&a, SIZE_MAX));
  SHOW(cudaMalloc(static_cast<void**>(nullptr), 16));
  SHOW(cudaMalloc(&a, 1000));
  SHOW(cudaMalloc(&b, 1000));
  SHOW_VALUE(reinterpret_cast<std::uintptr_t>(b) % 256);

  SHOW(cudaMemset(a, 0x1FF, 1000));
  SHOW(cudaMemcpy(a + 2, host, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(b, a, 1000, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(other, b, 8, cudaMemcpyDefault));
  show_values("round trip", other, 8);

  SHOW(cudaMemcpy(a, host, 1001, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(other, a + 1, 1000, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(a, nullptr, 8, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(nullptr, a, 8, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(a, host, 8, static_cast<cudaMemcpyKind>(7)));
  SHOW(cudaMemset(a, 0, 1001));
  SHOW(cudaMemset(other, 0, 8));
  SHOW(cudaMemset(nullptr, 0, 0));

  unsigned char* pinned = nullptr;
  SHOW(cudaMallocHost(&pinned, 1000));
  SHOW(cudaMemset(pinned, 3, 1000));
  const char* names[] = {"host", "device", "pinned"};
  unsigned char* sources[] = {host, a, pinned};
  unsigned char* targets[] = {other, b, pinned + 500};
  for (int kind = 0; kind <= cudaMemcpyDefault; ++kind) {
    for (int from = 0; from < 3; ++from) {
      for (int to = 0; to < 3; ++to) {
        const auto as = static_cast<cudaMemcpyKind>(kind);
        const auto flat = cudaMemcpy(targets[to], sources[from], 8, as);
        const auto rows = cudaMemcpy2D(targets[to], 32, sources[from], 32, 8, 2, as);
        std::printf("kind %d, %s to %s -> %s, in 2D %s\n", kind, names[from], names[to],
                    cudaGetErrorName(flat), cudaGetErrorName(rows));
      }
    }
  }
  SHOW(cudaMemcpy(pinned + 1, a, 1000, cudaMemcpyDeviceToHost));

  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(host));
  SHOW(cudaFree(pinned));
  SHOW(cudaFreeHost(a));
  SHOW(cudaFreeHost(host));
  SHOW(cudaFreeHost(nullptr));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaFree(a + 1));
  SHOW(cudaFree(a));
  SHOW(cudaFree(a));
  SHOW(cudaMemcpy(a, host, 8, cudaMemcpyHostToDevice));
  SHOW(cudaFree(b));
}
