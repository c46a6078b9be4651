// Times FftPlan beside raw cuFFT. docs/performance.md has the method.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <dmem/dmem.hpp>
#include <random>
#include <vector>

#include "owners.hpp"
#include "timing.hpp"

namespace {

constexpr double target_percent = 2;

// A timed transform, and what restores its input beforehand.
bench::Measure timed(const bench::Work& prepare, const bench::Work& run) {
  return [=] {
    prepare();
    CUDA_CHECK(cudaDeviceSynchronize());
    return bench::host_ms([&] {
      run();
      CUDA_CHECK(cudaDeviceSynchronize());
    });
  };
}

class RawPlan {
 public:
  RawPlan(int side, cufftType type) { CUFFT_CHECK(cufftPlan2d(&plan_, side, side, type)); }

  template <typename In, typename Out>
  RawPlan(int side, cufftType type, const dmem::D_data<In>& in, const dmem::D_data<Out>& out) {
    int n[] = {side, side};
    int inembed[] = {side, static_cast<int>(in.pitch / sizeof(In))};
    int onembed[] = {side, static_cast<int>(out.pitch / sizeof(Out))};
    CUFFT_CHECK(cufftPlanMany(&plan_, 2, n, inembed, 1, side * inembed[1], onembed, 1,
                              side * onembed[1], type, 1));
  }

  RawPlan(const RawPlan&) = delete;
  RawPlan& operator=(const RawPlan&) = delete;
  ~RawPlan() { cufftDestroy(plan_); }

  void run(float* in, float2* out, int) const { CUFFT_CHECK(cufftExecR2C(plan_, in, out)); }
  void run(float2* in, float* out, int) const { CUFFT_CHECK(cufftExecC2R(plan_, in, out)); }
  void run(float2* in, float2* out, int direction) const {
    CUFFT_CHECK(cufftExecC2C(plan_, in, out, direction));
  }

 private:
  cufftHandle plan_ = 0;
};

// Prints two rows, and returns how many of them miss the target.
template <typename T>
int compare(int side, int rounds) {
  constexpr bool is_real = std::is_same_v<T, float>;
  dmem::D_mem<T> image;
  dmem::D_mem<T> back;
  image.open_2d(side, side);
  back.open_2d(side, side);
  std::minstd_rand random(1);
  std::generate_n(reinterpret_cast<float*>(image.h_data.ptr),
                  image.h_data.size() * (is_real ? 1 : 2),
                  [&] { return std::uniform_real_distribution<float>(-1, 1)(random); });
  image.h2d();
  const auto spectrum = dmem::spectrum_for(image);
  dmem::FftPlan plan(image, spectrum);

  const auto packed_image = exercise::allocate<T>(image.h_data.size());
  const auto packed_spectrum =
      exercise::allocate<cufftComplex>(std::size_t{1} * spectrum.d_data.w * side);
  const auto packed_back = exercise::allocate<T>(image.h_data.size());
  CUDA_CHECK(cudaMemcpy(packed_image.get(), image.h_data.ptr, sizeof(T) * image.h_data.size(),
                        cudaMemcpyHostToDevice));

  const cufftType there = is_real ? CUFFT_R2C : CUFFT_C2C;
  const cufftType home = is_real ? CUFFT_C2R : CUFFT_C2C;
  const RawPlan packed[] = {{side, there}, {side, home}};
  const RawPlan pitched[] = {{side, there, image.d_data, spectrum.d_data},
                             {side, home, spectrum.d_data, back.d_data}};
  const auto packed_forward = [&] {
    packed[0].run(packed_image.get(), packed_spectrum.get(), CUFFT_FORWARD);
  };
  const auto packed_inverse = [&] {
    packed[1].run(packed_spectrum.get(), packed_back.get(), CUFFT_INVERSE);
  };
  const auto pitched_forward = [&] {
    pitched[0].run(image.d_data.ptr, spectrum.d_data.ptr, CUFFT_FORWARD);
  };
  const auto pitched_inverse = [&] {
    pitched[1].run(spectrum.d_data.ptr, back.d_data.ptr, CUFFT_INVERSE);
  };
  const auto ours = [&] { plan.forward(image, spectrum); };

  const auto report = [&](const char* name, const std::vector<bench::Measure>& contenders) {
    const std::vector<double> ms = bench::medians(contenders, rounds);
    const double percent = 100 * (ms[2] / ms[1] - 1);
    fmt::print("| {} | {:.4f} | {:.4f} | {:.4f} | {:+.1f}% | {:+.1f}% | {} |\n", name, ms[0], ms[1],
               ms[2], percent, 100 * (ms[2] / ms[0] - 1),
               ms.size() > 3 ? fmt::format("{:.4f}", ms[3]) : "");
    return percent <= target_percent ? 0 : 1;
  };
  const int forward_miss = report(is_real ? "R2C" : "C2C forward",
                                  {timed(packed_forward, packed_forward),
                                   timed(pitched_forward, pitched_forward), timed(ours, ours)});
  const int inverse_miss =
      report(is_real ? "C2R" : "C2C inverse",
             {timed(packed_forward, packed_inverse), timed(pitched_forward, pitched_inverse),
              timed(ours, [&] { plan.inverse_unscaled(spectrum, back); }),
              timed(ours, [&] { plan.inverse(spectrum, back); })});
  return forward_miss + inverse_miss;
}

}  // namespace

int main(int argc, char** argv) try {
  // The CPU device's times mean nothing, so there it only shows that it runs.
  int rounds = dmem::Stopwatch::is_simulated ? 3 : 301;
  int side = dmem::Stopwatch::is_simulated ? 64 : 4096;
  CLI::App app("Times FftPlan beside raw cuFFT.");
  app.add_option("--rounds", rounds, "How many times each transform is timed")
      ->check(CLI::PositiveNumber);
  app.add_option("--side", side, "The image's width and height")->check(CLI::Range(2, 32768));
  CLI11_PARSE(app, argc, argv);

  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  fmt::print("{0}, {1}x{1}, median of {2} rounds, in ms\n\n", card.name, side, rounds);
  fmt::print(
      "| transform | cuFFT, packed | cuFFT, pitched | FftPlan | over pitched | over packed "
      "| with dividing |\n|---|---|---|---|---|---|---|\n");
  int misses = compare<float>(side, rounds);
  misses += compare<cufftComplex>(side, rounds);
  std::string verdict = misses == 0 ? "met" : "missed";
  if (dmem::Stopwatch::is_simulated) verdict = "for a GPU, and these are the CPU device's times";
  fmt::print("\nThe target of at most {}% over pitched is {}.\n", target_percent, verdict);
  if (dmem::Stopwatch::is_simulated) return 2;
  return misses == 0 ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
