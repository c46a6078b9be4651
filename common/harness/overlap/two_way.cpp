#include <cstring>
#include <harness/two_way.hpp>
#include <memory>
#include <type_traits>

#include "../cuda/timing.hpp"

namespace harness::detail {
namespace {

using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)>;

Stream make_stream() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

// The watch is in the idle default stream, so it sees all that the host spends as well.
double median_round_trip_ms(const std::function<void()>& work) {
  return median_of_runs(5, [&] {
    work();
    CUDA_CHECK(cudaDeviceSynchronize());
  });
}

}  // namespace

std::string describe_round_trip(const std::string& what, std::size_t bytes, const RoundTrip& work) {
  const Memory src = allocate(cudaMallocHost, cudaFreeHost, bytes);
  const Memory dst = allocate(cudaMallocHost, cudaFreeHost, bytes);
  const Memory arriving = allocate(cudaMalloc, cudaFree, bytes);
  const Memory leaving = allocate(cudaMalloc, cudaFree, bytes);
  if (!src || !dst || !arriving || !leaving) return what + ": not timed, for lack of memory";
  std::memset(src.get(), 0, bytes);
  CUDA_CHECK(cudaMemcpy(leaving.get(), src.get(), bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaDeviceSynchronize());

  const Stream up = make_stream();
  const Stream down = make_stream();
  const double copies_ms = median_round_trip_ms([&] {
    CUDA_CHECK(cudaMemcpyAsync(arriving.get(), src.get(), bytes, cudaMemcpyHostToDevice, up.get()));
    CUDA_CHECK(
        cudaMemcpyAsync(dst.get(), leaving.get(), bytes, cudaMemcpyDeviceToHost, down.get()));
  });
  const double work_ms = median_round_trip_ms([&] { work(src.get(), dst.get(), arriving.get()); });
  const double megabytes = 2e-6 * static_cast<double>(bytes);
  return fmt::format(
      "{}: {:.2f} ms, {:.0f} GB/s, {:.0f}% of this card's two-way rate ({:.0f} GB/s)", what,
      work_ms, megabytes / work_ms, 100 * copies_ms / work_ms, megabytes / copies_ms);
}

}  // namespace harness::detail
