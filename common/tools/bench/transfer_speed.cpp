// Times D_mem's h2d() and d2h() beside a bare cudaMemcpy2D. docs/performance.md has the method.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <dmem/dmem.hpp>
#include <vector>

#include "timing.hpp"

namespace {

constexpr double target_percent = 98;

using bench::host_ms;
using bench::Work;

// Prints two rows, and returns whether both meet the target.
template <typename T>
bool compare(int w, int h, int ch, int rounds) {
  dmem::D_mem<T> image;
  image.open_2d(w, h, ch);
  T* const host = image.h_data.ptr;
  for (std::size_t i = 0; i < image.h_data.size(); ++i) host[i] = static_cast<T>(i % 251);
  const dmem::D_data<T> device = image.d_data;
  const std::size_t row_bytes = sizeof(T) * w;
  const std::size_t rows = static_cast<std::size_t>(h) * ch;

  const auto report = [&](const char* direction, const Work& bare, const Work& ours) {
    const std::vector<double> ms =
        bench::medians({[&] { return host_ms(bare); }, [&] { return host_ms(ours); }}, rounds);
    const double bare_ms = ms[0];
    const double our_ms = ms[1];
    const double megabytes = static_cast<double>(row_bytes * rows) / 1e6;
    const double percent = 100 * bare_ms / our_ms;
    fmt::print("| {}x{}x{} {} | {} | {:.2f} | {:.2f} | {:.1f}% |\n", w, h, ch,
               img::name_of(img::sample_type_of<T>()), direction, megabytes / bare_ms,
               megabytes / our_ms, percent);
    return percent >= target_percent;
  };
  const auto upload = [&] {
    CUDA_CHECK(cudaMemcpy2D(device.ptr, device.pitch, host, row_bytes, row_bytes, rows,
                            cudaMemcpyHostToDevice));
  };
  const auto download = [&] {
    CUDA_CHECK(cudaMemcpy2D(host, row_bytes, device.ptr, device.pitch, row_bytes, rows,
                            cudaMemcpyDeviceToHost));
  };
  const bool up = report("h2d", upload, [&] { image.h2d(); });
  const bool down = report("d2h", download, [&] { image.d2h(); });
  return up && down;
}

}  // namespace

int main(int argc, char** argv) try {
  int rounds = 101;
  CLI::App app("Times D_mem's copies beside a bare cudaMemcpy2D.");
  app.add_option("--rounds", rounds, "How many times each copy is timed")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  fmt::print("{}, median of {} rounds\n\n", card.name, rounds);
  fmt::print("| image | copy | cudaMemcpy2D (GB/s) | D_mem (GB/s) | ratio |\n");
  fmt::print("|---|---|---|---|---|\n");
  [[maybe_unused]] const bool results[] = {compare<std::uint8_t>(1920, 1080, 3, rounds),
                                           compare<std::uint16_t>(2001, 1501, 24, rounds),
                                           compare<float>(8192, 8192, 1, rounds)};
  if (dmem::Stopwatch::is_simulated) {
    fmt::print("\nThese are the CPU device's copies, and say nothing about a GPU.\n");
    return 2;
  }
  const bool met = std::count(std::begin(results), std::end(results), false) == 0;
  fmt::print("\nThe target of {}% is {}.\n", target_percent, met ? "met" : "missed");
  return met ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
