// Race a 3x3 mean through a texture against the same through a pointer.
// Lesson: chapters/09-textures#are-textures-faster
//
// The tests judge how you measure, not who wins. When they pass, see the race on your own device:
//   ./workbook run exercises/09-textures/time_reads.cu
//
// The threads must go on sharing the work, as they do now.
#include <algorithm>
#include <dmem/dmem.hpp>
#include <functional>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace exercise {

using Planes = dmem::D_data<float>;

// Both kernels work on channel 0.
__global__ void mean_by_pointer(Planes src, Planes dst) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= dst.w || y >= dst.h) return;

  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      sum += src.val(min(max(x + dx, 0), src.w - 1), min(max(y + dy, 0), src.h - 1), 0);
    }
  }
  dst.val(x, y, 0) = sum / 9;
}

// Must give the same picture. src.texture has the point filter, and the tests leave src.ptr null.
__global__ void mean_by_texture(Planes src, Planes dst) {
  // TODO: the image has one channel, so call tex2D directly and let the hardware clamp.
}

// `launch` gives the device some work, and returns without waiting. Calls it once untimed, then
// `runs` times more, timing each with events, and returns the median. `runs` is odd.
float median_ms(const std::function<void()>& launch, int runs) {
  // TODO: follow the lesson's rules 2 to 4.
  return 0;
}

// The rest is finished.

void launch_mean(Planes src, Planes dst, bool by_texture) {
  const dim3 block(32, 8);
  const dim3 grid((dst.w + block.x - 1) / block.x, (dst.h + block.y - 1) / block.y);
  if (by_texture) {
    mean_by_texture<<<grid, block>>>(src, dst);
  } else {
    mean_by_pointer<<<grid, block>>>(src, dst);
  }
  CUDA_CHECK(cudaGetLastError());
}

// Times both kernels on size x size pixels, and reports a line for each. D_mem, the subject of
// chapter 10, owns an image and its texture.
std::string race(int size) {
  dmem::D_mem<float> src;
  dmem::D_mem<float> dst;
  for (auto* image : {&src, &dst}) image->open_2d(size, size, 1);
  CUDA_CHECK(cudaMemset2D(src.d_data.ptr, src.d_data.pitch, 0, sizeof(float) * size, size));
  std::ostringstream report;
  for (const bool by_texture : {false, true}) {
    const float ms = median_ms([&] { launch_mean(src.d_data, dst.d_data, by_texture); }, 21);
    report << size << 'x' << size << (by_texture ? " by texture: " : " by pointer: ") << ms
           << (dmem::Stopwatch::is_simulated ? " ms (simulated)\n" : " ms\n");
  }
  return report.str();
}

}  // namespace exercise

int main() { std::cout << exercise::race(dmem::Stopwatch::is_simulated ? 128 : 4096); }
