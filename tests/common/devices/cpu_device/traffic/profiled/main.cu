// Launches each kernel once. `./workbook profile` must count what Nsight Compute counted in them,
// which is in recorded.tsv.
#include <vector>

#include "filters.cuh"
#include "global_memory.cuh"
#include "shared_memory.cuh"

namespace {

constexpr std::size_t buffer_bytes = 1 << 20;
constexpr long pitch = 1024;

// Device memory that passes for a pointer to any type.
struct Buffer {
  void* data = nullptr;

  template <typename T>
  operator T*() const {
    return static_cast<T*>(data);
  }
};

Buffer random_buffer() {
  std::vector<unsigned char> bytes(buffer_bytes);
  unsigned state = 1;
  for (unsigned char& byte : bytes) byte = (state = state * 1664525 + 1013904223) >> 24;
  Buffer buffer;
  cudaMalloc(&buffer.data, buffer_bytes);
  cudaMemcpy(buffer.data, bytes.data(), buffer_bytes, cudaMemcpyHostToDevice);
  return buffer;
}

dim3 grid_for(dim3 block) {
  return {(width + block.x - 1) / block.x, (height + block.y - 1) / block.y};
}

constexpr int blocks = (count + 255) / 256;
const dim3 wide(32, 8);
const dim3 square(16, 16);

void launch_on_global_memory(Buffer in, Buffer out) {
  coalesced<<<blocks, 256>>>(in, out);
  misaligned<<<blocks, 256>>>(in, out);
  strided<<<blocks, 256>>>(in, out, 16);
  reversed<<<blocks, 256>>>(in, out);
  gathered<<<blocks, 256>>>(in, in, out);
  broadcast<<<blocks, 256>>>(in, out);
  grey_bytes<<<grid_for(square), square>>>(in, out, pitch);
  x_and_y_swapped<<<dim3(2, 32), wide>>>(in, out, pitch);
  three_channels<<<grid_for(wide), wide>>>(in, out, pitch);
  pixels_of_uchar3<<<blocks, 256>>>(in, out);
  pixels_of_uchar4<<<blocks, 256>>>(in, out);
  members_of_uchar4<<<blocks, 256>>>(in, out);
  pixels_of_float4<<<blocks, 256>>>(in, out);
  pixels_of_float3<<<blocks, 256>>>(in, out);
  doubles<<<8, 100>>>(in, out);
  chunk_for_each_thread<<<4, 256>>>(in, out, 15);
  repeated_load<<<blocks, 256>>>(in, out);
  sum_in_memory<<<1, 256>>>(in, out, height);
  restricted_sum<<<1, 256>>>(in, out, height);
  box_filter<<<grid_for(square), square>>>(in, out, pitch, 2);
  laplacian<<<grid_for(wide), wide>>>(in, out);
  plain_transpose<<<grid_for(wide), wide>>>(in, out);
  odd_and_even<<<blocks, 256>>>(in, out, 40);
  escape_time<<<grid_for(wide), wide>>>(out, pitch);
  one_lane<<<blocks, 256>>>(in, out);
  global_histogram<<<blocks, 256>>>(in, out);
  one_total<<<blocks, 256>>>(in, out);
  compaction<<<blocks, 256>>>(in, out);
}

void launch_on_shared_memory(Buffer in, Buffer out) {
  square_tile<<<dim3(8, 2), wide>>>(in, out);
  padded_tile<<<dim3(8, 2), wide>>>(in, out);
  tile_of_bytes<<<dim3(8, 2), dim3(32, 32)>>>(in, out, pitch);
  tile_with_halo<<<grid_for(square), square>>>(in, out);
  divergent_reduction<<<16, 256>>>(in, out);
  interleaved_reduction<<<16, 256>>>(in, out);
  sequential_reduction<<<16, 256, 256 * sizeof(float)>>>(in, out);
  shuffled_reduction<<<16, 256>>>(in, out);
  shared_histogram<<<8, 256>>>(in, out);
  shared_table<<<16, 256>>>(in, in, out);
  floats_shared_by_all<<<16, 256>>>(in, out);
  every_fourth_float<<<16, 256>>>(in, out);
  every_double<<<16, 256>>>(in, out);
  every_second_double<<<16, 256>>>(in, out);
  doubles_shared_by_two<<<16, 256>>>(in, out);
  every_float4<<<16, 256>>>(in, out);
  every_second_float4<<<16, 256>>>(in, out);
  float4_shared_by_all<<<16, 256>>>(in, out);
  matrix_product<<<dim3(4, 4), square>>>(in, in, out, 64);
}

void launch_filters(Buffer in, Buffer other, Buffer out) {
  sobel<<<grid_for(square), square>>>(in, out, pitch);
  median<<<grid_for(wide), wide>>>(in, out);
  sheared<<<grid_for(square), square>>>(in, out);
  blurred_rows<<<16, 256>>>(in, out);
  complex_product<<<blocks, 256>>>(in, other, out);
  split_into_planes<<<blocks, 256>>>(in, out, 5);
  threshold_in_place<<<blocks, 256>>>(other);
  running_sums<<<16, 256>>>(in, out);
  bitonic_sort<<<16, 256>>>(in, out);
}

}  // namespace

int main() {
  const Buffer in = random_buffer();
  const Buffer out = random_buffer();
  launch_on_global_memory(in, out);
  launch_on_shared_memory(in, out);
  launch_filters(in, random_buffer(), out);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  return cudaDeviceReset();
}
