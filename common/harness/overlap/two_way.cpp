#include <algorithm>
#include <array>
#include <cstring>
#include <dmem/stopwatch.hpp>
#include <harness/two_way.hpp>
#include <memory>
#include <type_traits>

namespace harness::detail {
namespace {

using Memory = std::unique_ptr<void, cudaError_t (*)(void*)>;
using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)>;

// Null if there is no room.
Memory allocate(cudaError_t (*get)(void**, std::size_t), cudaError_t (*release)(void*),
                std::size_t bytes) {
  void* pointer = nullptr;
  if (get(&pointer, bytes) == cudaSuccess) return {pointer, release};
  cudaGetLastError();
  return {nullptr, release};
}

Stream make_stream() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

// The watch is in the idle default stream, so it sees all that the host spends as well.
double median_round_trip_ms(const std::function<void()>& work) {
  std::array<double, 5> times{};
  dmem::Stopwatch watch;
  work();
  for (double& ms : times) {
    CUDA_CHECK(cudaDeviceSynchronize());
    watch.start();
    work();
    CUDA_CHECK(cudaDeviceSynchronize());
    watch.stop();
    ms = watch.elapsed_ms();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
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
