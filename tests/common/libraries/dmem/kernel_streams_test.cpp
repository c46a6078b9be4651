#include <numeric>

#include "support.hpp"

TEST_CASE_METHOD(Checked, "the tuned kernels work in the stream given, and do not wait") {
  const D_mem<float> from = random_image<float>(6, 6, 1), to = random_image<float>(6, 6, 1);
  const D_mem<std::uint8_t> bytes = random_image<std::uint8_t>(6, 6, 1);
  D_mem<unsigned> counts;
  counts.open_1d(256);
  dmem::FftConvolution convolution(from);
  convolution.apply(from, to);
  CUDA_CHECK(cudaDeviceSynchronize());
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
#ifdef CPU_DEVICE_RUNTIME
  const std::size_t earlier = cpu_device::counts().work.size();
  const std::size_t allocations = cpu_device::counts().allocations;
  const auto waits = cpu_device::calls("cudaDeviceSynchronize");
#endif
  dmem::transpose(from, to, stream);
  dmem::gaussian_blur(from, to, 1, 2, stream);
  dmem::gaussian_blur(from, to, 1, 5, stream);
  convolution.apply(from, to, stream);
  const auto rgb = bytes.d_data;
  dmem::swap_red_blue(rgb.ptr, rgb.pitch, rgb.ptr, rgb.pitch, 2, 6, 3, stream);
  dmem::histogram(bytes, counts.d_data.ptr, stream);
  counts.d2h(stream);
#ifdef CPU_DEVICE_RUNTIME
  const auto& work = cpu_device::counts().work;
  for (std::size_t i = earlier; i < work.size(); ++i) CHECK(work[i].stream != 0);
  CHECK(cpu_device::counts().allocations == allocations);
  CHECK(cpu_device::calls("cudaDeviceSynchronize") == waits);
#endif
  CUDA_CHECK(cudaStreamSynchronize(stream));
  CHECK(std::accumulate(counts.h_data.ptr, counts.h_data.ptr + 256, 0u) == 36);
  CUDA_CHECK(cudaStreamDestroy(stream));
}
