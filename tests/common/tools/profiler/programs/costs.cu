// A kernel for each thing that a profile gives advice on, and one with nothing to mend.
#include <cstdio>
#include <vector>

__constant__ float table[32];

__global__ void fine(const float* in, float* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 4096 && in[i] < 1) out[i] = in[i];  // </script><b>&amp;
}

__global__ void strided(const float* far, const float* near, float* out) {
  out[threadIdx.x] = far[threadIdx.x * 16L] + near[threadIdx.x];  // at:strided
}

__global__ void conflicts(float* out) {
  __shared__ float tile[32][32];
  tile[threadIdx.y][threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];  // at:conflicts
}

__global__ void contended(unsigned* total) { atomicAdd(total, threadIdx.x); }

__global__ void divergent(float* out, int rounds) {
  float value = out[threadIdx.x];
  if (threadIdx.x % 8 == 0) {
    for (int i = 0; i < rounds; ++i) value = value * value + 1;
  }
  out[threadIdx.x] = value;
}

__global__ void narrow(const unsigned char* in, unsigned char* out) {
  out[threadIdx.x] = in[threadIdx.x];
}

__global__ void repeated(const float* in, float* out, int taps) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int tap = 0; tap < taps; ++tap) sum += in[(i + tap) % 4096];
  out[i] = sum;
}

__global__ void looked_up(float* out) { out[threadIdx.x] = table[threadIdx.x % 32]; }

__global__ void tiny_blocks(float* out) { out[blockIdx.x * 8 + threadIdx.x] = 0; }

__global__ void large_tile(float* out) {
  extern __shared__ float cells[];
  cells[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = cells[63 - threadIdx.x];
}

__global__ void one_block(float* out, int rounds) {
  float value = out[threadIdx.x];
  for (int i = 0; i < rounds; ++i) value = value * value + 1;
  out[threadIdx.x] = value;
}

__global__ void often() {}

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) std::printf("[%s]", argv[i]);
  float* in = nullptr;
  float* out = nullptr;
  const std::vector<float> zeros(1 << 21);
  cudaMalloc(&in, 4096 * sizeof(float));
  cudaMalloc(&out, zeros.size() * sizeof(float));
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemcpy(out, zeros.data(), zeros.size() * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemsetAsync(in, 0, 4096 * sizeof(float), stream);
  fine<<<16, 256, 0, stream>>>(in, out);
  fine<<<16, 256, 0, stream>>>(in, out);
  cudaStreamSynchronize(stream);
  strided<<<1, 256>>>(in, out + 4096, out);
  conflicts<<<1, dim3(32, 32)>>>(out);
  contended<<<4, 256>>>(reinterpret_cast<unsigned*>(out));
  divergent<<<1, 256>>>(out, 100);
  narrow<<<1, 256>>>(reinterpret_cast<unsigned char*>(in), reinterpret_cast<unsigned char*>(out));
  repeated<<<16, 256>>>(in, out, 9);
  looked_up<<<1, 256>>>(out);
  tiny_blocks<<<32, 8>>>(out);
  large_tile<<<1, 64, 40'000>>>(out);
  one_block<<<1, 256>>>(out, 5000);
  for (int i = 0; i < 201; ++i) often<<<1, 256>>>();
  return cudaDeviceReset();
}
