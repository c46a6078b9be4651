#include <cuComplex.h>
#include <harness/fft_picture.hpp>
#include <harness/launch_checks.hpp>

#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>

namespace exercise {
void dft(const cuComplex* samples, cuComplex* bins, int n);
}

using namespace harness;

namespace {

constexpr double roughly = 0.01;

void transform(const Signals& input, double extra_tolerance, const std::string& advice) {
  const DeviceArray<cuComplex> samples(elements<cuComplex>(input));
  const auto bins = DeviceArray<cuComplex>::poisoned(samples.size());
  exercise::dft(samples.data(), bins.data(), input.n[0]);
  const std::vector<cuComplex> actual = bins.download();
  require(actual[0].x != poison<float>(), "Bin 0 was not written. Store the sum in bins[k].");
  SignalOptions options;
  options.extra_tolerance = extra_tolerance;
  options.advice = advice;
  require_signals(actual, forward_dft(input), options);
}

#ifdef WORKBOOK_CPU_DEVICE
// require_parallel_work would take minutes, because n samples make n * n steps. So a short signal
// shows how many threads work, and a long one, with the kernels muted, how many are launched.
void require_shared_bins() {
  constexpr int short_n = 131;
  constexpr int long_n = 1 << 16;
  const char* cure =
      "Let a thread find its own bin from blockIdx and threadIdx, and work the grid out from n.";
  detail::expect_error();  // no result is checked, so this alone earns no credit
  const DeviceArray<cuComplex> samples{std::vector<cuComplex>(long_n)};
  const auto bins = DeviceArray<cuComplex>::poisoned(long_n);
  cpu_device::count_thread_work();
  exercise::dft(samples.data(), bins.data(), short_n);
  std::size_t steps = 0;
  for (const cpu_device::Launch& launch : cpu_device::counts().launches)
    steps += launch.work.most_steps;
  if (steps > std::size_t{32} * short_n) {
    fail_as_serial(
        fmt::format("The threads do not share the work. For {} bins, {} accesses to memory are "
                    "made one after another. {}",
                    short_n, steps, cure));
  }

  cpu_device::mute_kernels(true);
  exercise::dft(samples.data(), bins.data(), long_n);
  const auto count = [](dim3 shape) { return std::size_t{shape.x} * shape.y * shape.z; };
  for (const cpu_device::Launch& launch : cpu_device::counts().launches) {
    if (count(launch.grid) > 1 && count(launch.grid) * count(launch.block) >= 400) return;
  }
  fail_as_serial(
      fmt::format("The threads do not share the work. For {} bins, no launch has 400 threads and "
                  "more than one block. {}",
                  long_n, cure));
}
#endif

}  // namespace

TEST_CASE("real samples") {
  trial("13 of them", [] {
    transform(real_signals({13}), roughly,
              "For bin k, sample j is turned by j * k / n of a circle, clockwise. Is that division "
              "done in floating point?");
  });
}

TEST_CASE("complex samples") {
  for (const int n : {16, 1, 131, drawn_int("n", 17, 130)}) {
    trial(fmt::format("{} of them", n), [&] {
      transform(complex_signals({n}), roughly,
                "Turning a sample mixes its two parts: (a + bi)(c + di) is (ac - bd) + (ad + bc)i. "
                "cuCmulf does that.");
    });
  }
}

TEST_CASE("a long signal keeps its digits") {
  trial("401 samples", [] {
    transform(
        complex_signals({401}), 0,
        "If only the last digits are wrong, the angle has grown too large for a float. Drop "
        "the whole turns while j * k is still an integer. An angle in double is no cure while "
        "it is made from `pi`, which is a float.");
  });
}

TEST_CASE("a kernel does the work") {
  require_kernel_does_the_work([] { transform(complex_signals({13}), roughly, ""); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_well_formed_launches([](Size size) {
    const int n = size.width * size.height;
    const auto samples = DeviceArray<cuComplex>::poisoned(n);
    const auto bins = DeviceArray<cuComplex>::poisoned(n);
    exercise::dft(samples.data(), bins.data(), n);
  });
  trial("", require_shared_bins);
}
#endif

PICTURE_OF_PASS {
  const auto picture = scene<float>(Scene::stained_glass, 1);
  Signals row(Holds::real_samples, {picture.width});
  for (int x = 0; x < picture.width; ++x) row.values[x] = picture.at(x, picture.height / 2) - 0.5f;
  const DeviceArray<cuComplex> samples(elements<cuComplex>(row));
  const auto bins = DeviceArray<cuComplex>::poisoned(samples.size());
  exercise::dft(samples.data(), bins.data(), picture.width);
  show_signals("the middle row of a picture, less 0.5", row);
  show_signals("the magnitudes of its bins, with bin 0 in the middle", bins.download(),
               {Holds::spectrum, row.n});
}
