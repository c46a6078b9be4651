#include <algorithm>
#include <cstdint>
#include <harness/speed.hpp>
#include <random>
#include <vector>

#include "../cuda/timing.hpp"

namespace harness::detail {
namespace {

// The host makes the first mebibyte, and the device doubles it until the image is full.
template <typename T, typename Draw>
void fill_with(char* image, std::size_t bytes, Draw draw) {
  std::vector<T> values((1 << 20) / sizeof(T));
  std::generate(values.begin(), values.end(), draw);
  std::size_t done = std::min(bytes, values.size() * sizeof(T));
  CUDA_CHECK(cudaMemcpy(image, values.data(), done, cudaMemcpyHostToDevice));
  for (; done < bytes; done *= 2) {
    CUDA_CHECK(
        cudaMemcpy(image + done, image, std::min(done, bytes - done), cudaMemcpyDeviceToDevice));
  }
}

void fill_image(char* image, std::size_t bytes, Fill fill) {
  std::mt19937 engine;
  if (fill == Fill::random_bytes) {
    fill_with<std::uint32_t>(image, bytes, engine);
  } else if (fill == Fill::random_floats) {
    fill_with<float>(image, bytes, [&] { return std::uniform_real_distribution<float>()(engine); });
  } else {
    CUDA_CHECK(cudaMemset(image, 128, bytes));
  }
}

// Slow work gets fewer runs, to stay inside the trial's time limit.
double median_ms(const std::function<void()>& work) {
  constexpr double budget_ms = 200;
  const double warm_ms = median_of_runs(1, work);
  const double runs = std::min(budget_ms / warm_ms, 21.0);
  return runs < 3 ? warm_ms : median_of_runs(static_cast<int>(runs), work);
}

}  // namespace

std::string describe_speed(const Workload& workload, const TimedWork& work) {
  const std::size_t bytes = workload.image_bytes;
  const Memory src = allocate(cudaMalloc, cudaFree, bytes);
  const Memory dst = allocate(cudaMalloc, cudaFree, bytes);
  if (!src || !dst) return workload.what + ": not timed, because the card has no room for them";
  fill_image(src.get(), bytes, workload.fill);

  const double copy_ms = median_ms(
      [&] { CUDA_CHECK(cudaMemcpyAsync(dst.get(), src.get(), bytes, cudaMemcpyDeviceToDevice)); });
  const double work_ms = median_ms([&] { work(src.get(), dst.get()); });
  const auto gb_per_s = [&](int passes, double ms) { return 1e-6 * passes * bytes / ms; };
  const double copy_rate = gb_per_s(2, copy_ms);
  const double rate = gb_per_s(workload.moves == Moves::image_in ? 1 : 2, work_ms);
  return fmt::format("{}: {:.3f} ms, {:.0f} GB/s, {:.0f}% of this card's copy rate ({:.0f} GB/s)",
                     workload.what, work_ms, rate, 100 * rate / copy_rate, copy_rate);
}

}  // namespace harness::detail
