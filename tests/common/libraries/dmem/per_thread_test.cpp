// A program built with nvcc's --default-stream per-thread, which defines this macro.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1

#include <algorithm>
#include <cstdio>
#include <dmem/dmem.hpp>

int main() {
  constexpr int side = dmem::Stopwatch::is_simulated ? 8 : 8192;
  dmem::D_mem<float> image, turned;
  image.open_2d(side, side);
  turned.open_2d(side, side);
  std::fill_n(image.h_data.ptr, image.h_data.size(), 7.0f);
  float& last = turned.h_data.val(side - 1, side - 1);
  last = 0;
  image.h2d();
  dmem::transpose(image, turned);
  turned.d2h(nullptr);
  turned.d2h();
  if (last == 7) return 0;
  std::puts("d2h() returned before the copy had ended");
  return 1;
}
