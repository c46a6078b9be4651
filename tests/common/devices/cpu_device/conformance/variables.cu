// __device__, __constant__ and __managed__ variables, and the symbol copies.
#include "show.hpp"

struct Settings {
  int scale;
  float offset;
};

__device__ int twice(int x) { return 2 * x; }

__constant__ int weights[4];
__constant__ Settings settings = {3, 0.5f};
__device__ int table[] = {5, 6, 7, 8};
static __device__ int launches;
__device__ const int fixed[] = {100, 200, 300, 400};
__device__ int (*operation)(int) = twice;
__device__ __managed__ int shared_with_host = 9;
namespace inner {
__device__ __constant__ float gain{2};
}

__global__ void combine(int* out) {
  static int calls = 0;
  const int t = threadIdx.x;
  out[t] = weights[t] * settings.scale + operation(table[t]) + fixed[t] +
           static_cast<int>(inner::gain * settings.offset);
  if (t == 0) {
    launches = ++calls;
    shared_with_host += 1;
  }
}

__global__ void add_one(int* values) { ++values[threadIdx.x]; }

int main() {
  int host[4] = {1, 2, 3, 4};
  {
    Results<int> out(4);
    combine<<<1, 4>>>(out);
    out.show("first values");
    SHOW(cudaMemcpyToSymbol(weights, host, sizeof host));
    SHOW(cudaMemcpyToSymbolAsync(table, host, sizeof(int), 2 * sizeof(int)));
    shared_with_host *= 2;
    combine<<<1, 4>>>(out);
    out.show("after the copies");
  }
  SHOW_VALUE(shared_with_host);
  SHOW(cudaMemcpyFromSymbol(host, launches, sizeof(int)));
  SHOW_VALUE(host[0]);

  SHOW(cudaMemcpyToSymbol(weights, host, sizeof host + 1));
  SHOW(cudaMemcpyToSymbol(weights, host, sizeof host, 4));
  SHOW(cudaMemcpyToSymbol(weights, host, 4, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpyFromSymbol(host, weights, 4, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpyToSymbol(host, host, 4));
  SHOW(cudaMemcpyToSymbol("weights", host, 4));
  SHOW(cudaMemcpyToSymbol(&launches, host, 4));
  SHOW(cudaMemcpy(table, host, 4, cudaMemcpyHostToDevice));

  void* address = nullptr;
  std::size_t bytes = 0;
  SHOW(cudaGetSymbolSize(&bytes, table));
  SHOW_VALUE(bytes);
  SHOW(cudaGetSymbolAddress(&address, host));
  SHOW(cudaGetSymbolAddress(&address, table));
  add_one<<<1, 4>>>(static_cast<int*>(address));
  SHOW(cudaMemcpy(host, address, sizeof host, cudaMemcpyDeviceToHost));
  show_values("table", host, 4);
  SHOW(cudaDeviceReset());
  SHOW(cudaMemcpyFromSymbol(host, table, sizeof host));
  show_values("table after a reset", host, 4);
}
