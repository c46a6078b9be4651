// Every spelling of a launch, and the shapes that are refused.
#include "show.hpp"

namespace kernels {

__global__ void add(int* total, int amount = 1, const int* more = nullptr) {
  *total += amount + (more != nullptr ? *more : 0);
}

template <typename T, int Factor>
__global__ void scale(T* total) {
  *total *= Factor;
}

template <typename T, typename... Amounts>
__global__ void add_all(T* total, Amounts... amounts) {
  *total += (amounts + ...);
}

}  // namespace kernels

__global__ void overloaded(int* total, int /*unused*/) { *total += 100; }
__global__ void overloaded(int* total, double /*unused*/) { *total += 1000; }
__global__ void declared_first(int* total);
extern "C" __global__ void nothing() {}

template <int Warps, int Blocks>
__global__ void __launch_bounds__(32 * Warps, Blocks) bounded() {}
static __launch_bounds__(40) __global__ void bounded_in_front() {}

// Each thread has its own copy of the parameters.
__global__ void number_threads(int* out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out += block * blockDim.x * blockDim.y * blockDim.z + thread;
  *out = blockIdx.x + 2 * blockIdx.y + 4 * blockIdx.z + 10 * threadIdx.x + 100 * threadIdx.z;
}

#define LAUNCH_ONE(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define SHOW_SHAPE(...)       \
  nothing<<<__VA_ARGS__>>>(); \
  std::printf("%s -> %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError()))

int main() {
  int* d = nullptr;
  int host[48];
  cudaMalloc(&d, sizeof host);
  cudaMemset(d, 0, sizeof host);
  int evaluations = 0;
  void (*pointers[])(int*) = {declared_first};

  kernels::add<<<1, 1>>>(d);
  ::kernels::add<<<dim3(1), dim3(1, 1), 0, nullptr>>>(d, ++evaluations,
                                                      NULL);  // NOLINT(modernize-use-nullptr)
  // clang-format off
  kernels::scale<int, (8 >> 1)><<<2 >> 1, 1>>>(d);
  // clang-format on
  kernels::add_all<<<1, 1>>>(d, 1, 2, 3);
  LAUNCH_ONE(overloaded, d, 1);
  LAUNCH_ONE(overloaded, d, 1.0);
  if (evaluations == 1) (*pointers[0])<<<1, 1>>>(d);
  pointers[0]<<<1, 1>>>(d);
  // clang-format off
#ifdef __clang_analyzer__  // clang-tidy does not take the brackets spaced out
  declared_first<<<1, 1>>>(d);
#else
  declared_first << < 1,
                      1 >> > (d);
#endif
  // clang-format on
  cudaMemcpy(host, d, sizeof(int), cudaMemcpyDeviceToHost);
  SHOW_VALUE(host[0]);
  SHOW_VALUE(evaluations);

  const dim3 gridDim(2, 2, 2);  // host variables may have the built-in ones' names
  number_threads<<<gridDim, dim3(3, 1, 2)>>>(d);
  cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
  show_values("threads", host, 48);

  SHOW_SHAPE(0, 1);
  SHOW_SHAPE(1, 0);
  SHOW_SHAPE(1, 1024);
  SHOW_SHAPE(1, 1025);
  SHOW_SHAPE(1, dim3(33, 32));
  SHOW_SHAPE(1, dim3(1, 1, 65));
  SHOW_SHAPE(dim3(1, 65535), 1);
  SHOW_SHAPE(dim3(1, 65536), 1);
  SHOW_SHAPE(dim3(1, 1, 65536), 1);
  SHOW_SHAPE(1u << 31, 1);
  SHOW_SHAPE(1, 1, 49152);
  SHOW_SHAPE(1, 1, 49153);

  for (const dim3 block : {dim3(40), dim3(41), dim3(8, 8), dim3(5, 13)}) {
    bounded<2, 4><<<1, block>>>();
    std::printf("%ux%u within 64 -> %s\n", block.x, block.y, cudaGetErrorName(cudaGetLastError()));
    bounded_in_front<<<1, block>>>();
    std::printf("%ux%u within 40 -> %s\n", block.x, block.y, cudaGetErrorName(cudaGetLastError()));
  }

  nothing<<<1, 2000>>>();
  SHOW(cudaDeviceSynchronize());
  nothing<<<1, 1>>>();
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  cudaFree(d);
}

__global__ void declared_first(int* total) { *total += 10000; }
