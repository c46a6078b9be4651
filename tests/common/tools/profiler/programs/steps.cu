// What a trace has to show. Its argument chooses the kernels.
#include <cstdio>
#include <string>

__global__ void mixed(const float2* pairs,  // two floats, (x, y)
                      int* numbers, int count = 3) {
  __shared__ double halves[8];
  const float2 pair = pairs[threadIdx.x];
  halves[threadIdx.x] = pair.y / 2;
  __syncthreads();
  if (threadIdx.x >= 6) return;
  if (threadIdx.x % 2 == 0) numbers[threadIdx.x + 1] = -static_cast<int>(halves[5 - threadIdx.x]);
  for (int i = 0; i < count; ++i) {
    atomicAdd(numbers, i);
  }
}

__global__ void overrun(int* numbers) { numbers[blockIdx.x * 4 + threadIdx.x] = 7; }

__global__ void wild(const int* pointer, int* numbers) { numbers[0] = pointer[threadIdx.x]; }

int main(int argc, char** argv) {
  const std::string what = argc > 1 ? argv[1] : "";
  std::printf("running\n");
  float2 pairs[8];
  for (int i = 0; i < 8; ++i) pairs[i] = {0.5F, static_cast<float>(10 * i)};
  float2* device_pairs = nullptr;
  int* numbers = nullptr;
  cudaMalloc(&device_pairs, sizeof pairs);
  cudaMalloc(&numbers, 10 * sizeof(int));
  cudaMemcpy(device_pairs, pairs, sizeof pairs, cudaMemcpyHostToDevice);
  cudaMemset(numbers, 0, 10 * sizeof(int));
  if (what != "nothing") mixed<<<1, 8>>>(device_pairs, numbers, 100);
  if (what == "overrun") overrun<<<3, 4>>>(numbers);
  if (what == "wild") wild<<<1, 1>>>(nullptr, numbers);
  cudaDeviceSynchronize();
  return cudaDeviceReset();
}
