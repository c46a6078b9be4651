// Accesses that land where they should not.
#include "twins.hpp"

__global__ void guarded(int* values, int count) {
  // no_guard finds out-of-bounds: write out of bounds
  if (static_cast<int>(threadIdx.x) < count) values[threadIdx.x] = 1;
}
CASE(no_guard) { guarded<<<1, 32>>>(Numbers<int>(30), faulty ? 32 : 30); }

__global__ void left_neighbour(const int* in, int* out, int first) {
  // before_the_start finds out-of-bounds: read out of bounds
  if (static_cast<int>(threadIdx.x) >= first) out[threadIdx.x] = (in - 1)[threadIdx.x];
}
CASE(before_the_start) {
  left_neighbour<<<1, 8>>>(Numbers<int>(8), Numbers<int>(8), faulty ? 0 : 1);
}

__global__ void two_tiles(int* out, int shift) {
  __shared__ int first[1024];
  __shared__ int second[1024];
  // into_the_next_tile finds out-of-bounds: write out of bounds in shared memory
  first[threadIdx.x + shift] = 1;
  __syncthreads();
  second[threadIdx.x] = first[1023];
  out[threadIdx.x] = second[threadIdx.x];
}
CASE(into_the_next_tile) { two_tiles<<<1, 1024>>>(Numbers<int>(1024), faulty ? 1 : 0); }

__global__ void dynamic_tile(float* out) {
  extern __shared__ float tile[];
  // shared_size_in_elements finds out-of-bounds: write out of bounds in shared memory
  tile[threadIdx.x] = 1;
  out[threadIdx.x] = tile[threadIdx.x];
}
CASE(shared_size_in_elements) {
  dynamic_tile<<<1, 32, faulty ? 32 : 32 * sizeof(float)>>>(Numbers<float>(32));
}

__constant__ int taps[3] = {1, 2, 1};
__global__ void sum_taps(int* out, int count) {
  // past_a_constant finds out-of-bounds: read out of bounds
  for (int i = 0; i < count; ++i) *out += taps[i];
}
CASE(past_a_constant) { sum_taps<<<1, 1>>>(Numbers<int>(1), faulty ? 4 : 3); }

__global__ void fill_window(int* out, int first, int last) {
  int window[9] = {};
  // past_an_own_array finds array-index: index outside its array
  // before_an_own_array finds array-index: index outside its array
  for (int i = first; i <= last; ++i) window[i] = i;
  for (const int* value = window; value != &window[9]; ++value) *out += *value;
}
CASE(past_an_own_array) { fill_window<<<1, 1>>>(Numbers<int>(1), 0, faulty ? 9 : 8); }
CASE(before_an_own_array) { fill_window<<<1, 1>>>(Numbers<int>(1), faulty ? -1 : 0, 8); }

__global__ void shift_window(float4* out, int last) {
  float4 window[3] = {};
  // past_an_array_of_structs finds array-index: index outside its array
  for (int i = 1; i <= last; ++i) window[i - 1] = window[i];
  *out = window[0];
}
CASE(past_an_array_of_structs) {
  shift_window<<<1, 1>>>(reinterpret_cast<float4*>(+Numbers<float>(4)), faulty ? 3 : 2);
}

struct Weights {
  int at[3];
};
__global__ void sum_weights(int* out, Weights weights, int count) {
  // past_a_parameter finds array-index: index outside its array
  for (int i = 0; i < count; ++i) *out += weights.at[i];
}
CASE(past_a_parameter) { sum_weights<<<1, 1>>>(Numbers<int>(1), {{1, 2, 1}}, faulty ? 4 : 3); }

__global__ void read_across(int* out, int column) {
  __shared__ int tile[4][8];
  (&tile[0][0])[threadIdx.x] = 1;
  __syncthreads();
  // into_the_next_row finds array-index: index outside its array
  out[threadIdx.x] = tile[1][column];
}
CASE(into_the_next_row) { read_across<<<1, 32>>>(Numbers<int>(32), faulty ? 8 : 7); }

CASE(copy_too_long) {
  int host[9] = {};
  // copy_too_long finds out-of-bounds: cudaMemcpy out of bounds
  cudaMemcpy(Numbers<int>(8), host, faulty ? 36 : 32, cudaMemcpyHostToDevice);
}

__global__ void clear_rows(char* image, std::size_t step_bytes) {
  // rows_by_width finds padding: write of row padding
  image[threadIdx.y * step_bytes + threadIdx.x] = 0;
}
CASE(rows_by_width) {
  char* image = nullptr;
  std::size_t pitch_bytes = 0;
  cudaMallocPitch(&image, &pitch_bytes, 10, 3);
  clear_rows<<<1, dim3(10, 3)>>>(image, faulty ? 10 : pitch_bytes);
  cudaFree(image);
}

__global__ void invert_in_fours(uchar4* row) {
  const uchar4 four = row[threadIdx.x];
  row[threadIdx.x] = make_uchar4(~four.x, ~four.y, ~four.z, ~four.w);
}
CASE(vectors_and_whole_copies_may_cover_padding) {
  uchar4* image = nullptr;
  std::size_t pitch_bytes = 0;
  cudaMallocPitch(&image, &pitch_bytes, 10, 3);
  cudaMemset(image, 0, 3 * pitch_bytes);
  invert_in_fours<<<1, 3>>>(image);
  std::vector<char> host(3 * pitch_bytes);
  cudaMemcpy(host.data(), image, host.size(), cudaMemcpyDeviceToHost);
  cudaMemcpy(image, host.data(), host.size(), cudaMemcpyHostToDevice);
  cudaFree(image);
}

__global__ void load_wide(const float* in, float4* out) {
  // odd_float4 finds misaligned: read at a misaligned address
  *out = *reinterpret_cast<const float4*>(in);
}
CASE(odd_float4) {
  const Numbers<float> in(8);
  const Numbers<float> out(4);
  load_wide<<<1, 1>>>(in + (faulty ? 2 : 4), reinterpret_cast<float4*>(+out));
}

__global__ void increment(int* value) {
  // after_free finds use-after-free: read of freed memory
  // host_array finds host-pointer: read of host memory in a kernel
  // host_global finds host-pointer: read of host memory in a kernel
  // symbol_as_argument finds host-pointer: read of host memory in a kernel
  ++*value;
}
CASE(after_free) {
  int* value = nullptr;
  cudaMalloc(&value, 4);
  cudaMemset(value, 0, 4);
  if (faulty) cudaFree(value);
  increment<<<1, 1>>>(value);
  if (!faulty) cudaFree(value);
}

CASE(host_array) {
  std::vector<int> host(1);
  increment<<<1, 1>>>(faulty ? host.data() : +Numbers<int>(1));
  cudaDeviceSynchronize();
}

int host_table[4];
CASE(host_global) { increment<<<1, 1>>>(faulty ? host_table : +Numbers<int>(1)); }

__device__ int device_table[4];
CASE(symbol_as_argument) {
  void* address = device_table;
  if (!faulty) cudaGetSymbolAddress(&address, device_table);
  increment<<<1, 1>>>(static_cast<int*>(address));
}

__global__ void set_through_reference(int& value, const int scale = 3 & 1) {
  // host_variable_by_reference finds host-pointer: write of host memory in a kernel
  value = scale;
}
CASE(host_variable_by_reference) {
  const Numbers<int> device(1);
  int host = 0;
  set_through_reference<<<1, 1>>>(faulty ? host : *device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  if (host != 1) std::fputs("the kernel changed a copy\n", stderr);
}

CASE(read_on_the_host) {
  const Numbers<int> values(4);
  int first = 0;
  // read_on_the_host finds device-pointer: read of device memory on the host
  if (faulty) first = values[0];
  if (!faulty) cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
  std::printf("%d\n", first);
}

CASE(shifted_in_place) {
  const Numbers<char> values(8);
  // shifted_in_place finds copy-overlap: cudaMemcpy overwrites its own source
  cudaMemcpy(values + (faulty ? 3 : 4), values, 4, cudaMemcpyDeviceToDevice);
  cudaMemcpy2D(values + 1, 2, values, 2, 1, 4, cudaMemcpyDeviceToDevice);
}
