// Kernels whose sectors and bank conflicts are compared with Nsight Compute's. It counts sectors
// for each request, and so agrees only where a line makes one request for each sector.
#include <cstdio>
#if __has_include(<cpu_device/inspect.hpp>)
#include <cpu_device/inspect.hpp>
#define ON_CPU_DEVICE
#endif

__device__ std::size_t index_in_grid() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void coalesced(const float* in, float* out) {
  out[index_in_grid()] = in[index_in_grid()];
}

__global__ void shifted(const float* in, float* out) {
  out[index_in_grid()] = in[index_in_grid() + 1];
}

__global__ void strided(const float* in, float* out) {
  out[index_in_grid() * 2] = in[index_in_grid() * 16];
}

__global__ void bytes(const float* in, float* out) {
  reinterpret_cast<char*>(out)[index_in_grid()] =
      reinterpret_cast<const char*>(in)[3 * index_in_grid()];
}

__global__ void wide(const float* in, float* out) {
  reinterpret_cast<float4*>(out)[index_in_grid()] =
      reinterpret_cast<const float4*>(in)[index_in_grid()];
}

template <int Columns>
__device__ void transpose(const float* in, float* out) {
  __shared__ float tile[32][Columns];
  const int x = threadIdx.x % 32;
  const int y = threadIdx.x / 32;
  tile[y][x] = in[index_in_grid()];
  __syncthreads();
  out[index_in_grid()] = tile[x][y];
}
__global__ void square_tile(const float* in, float* out) { transpose<32>(in, out); }
__global__ void padded_tile(const float* in, float* out) { transpose<33>(in, out); }

__global__ void every_second_bank(const float* in, float* out) {
  __shared__ float cells[2048];
  cells[std::size_t{2} * threadIdx.x] = in[index_in_grid()];
  __syncthreads();
  out[index_in_grid()] = cells[threadIdx.x / 32 * std::size_t{2}];  // one word for the whole warp
}

__global__ void wide_cells(const float* in, float* out) {
  __shared__ double cells[2048];
  cells[threadIdx.x] = in[index_in_grid()];
  __syncthreads();
  out[index_in_grid()] = static_cast<float>(cells[threadIdx.x * 4 % 1024]);
}

void run(const char* name, void (*kernel)(const float*, float*), const float* in, float* out) {
#ifdef ON_CPU_DEVICE
  cpu_device::begin_trial();
  cpu_device::count_traffic();
#endif
  kernel<<<2, 1024>>>(in, out);
  std::printf("%s:", name);
#ifdef ON_CPU_DEVICE
  const cpu_device::Traffic total = cpu_device::counts().total_traffic();
  std::printf(" sectors %zu %zu, conflicts %zu %zu\n", total.load_sectors, total.store_sectors,
              total.load_conflicts, total.store_conflicts);
#endif
}

int main() {
  float* in = nullptr;
  float* out = nullptr;
  cudaMalloc(&in, 1 << 20);
  cudaMalloc(&out, 1 << 20);
  cudaMemset(in, 0, 1 << 20);
#define RUN(kernel) run(#kernel, kernel, in, out)
  RUN(coalesced);
  RUN(shifted);
  RUN(strided);
  RUN(bytes);
  RUN(wide);
  RUN(square_tile);
  RUN(padded_tile);
  RUN(every_second_bank);
  RUN(wide_cells);
  return cudaDeviceReset();
}
