#include <cufft.h>

#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>

namespace exercise {
int strongest_frequency(cufftComplex* samples, int n);
}

using namespace harness;

namespace {

struct Wave {
  int frequency;
  Complex start = 1;  // its value at sample 0
};

// A signal with these waves above weak noise in every bin.
std::vector<cufftComplex> signal_with(int n, const std::vector<Wave>& waves) {
  Signals bins = scaled(complex_signals({n}), 0.2);
  for (const Wave& wave : waves) bins.values[(wave.frequency + n) % n] = wave.start;
  return elements<cufftComplex>(inverse_dft(bins));
}

// The first wave is the one to find.
void find(int n, const std::vector<Wave>& waves, std::string advice = "") {
  const std::vector<cufftComplex> input = signal_with(n, waves);
  const DeviceArray<cufftComplex> samples(input);
  const int found = exercise::strongest_frequency(samples.data(), n);
  require_call("cufftExecC2C", "Let cuFFT compute the spectrum.");
  const int wanted = waves[0].frequency;
  if (found == -wanted && 2 * wanted != n) advice = "Only the sign is wrong. Is the direction?";
  require_equal(found, wanted, "The frequency", advice);
  require(std::memcmp(samples.download().data(), input.data(), sizeof(cufftComplex) * n) == 0,
          "The samples have changed. Give the transform an output of its own.");
}

}  // namespace

TEST_CASE("one wave in noise") {
  trial("64 samples", [] { find(64, {{random_int(2, 30)}}); });
  trial("61 samples", [] { find(61, {{1}}, "Does the search include bin 1?"); });
}

TEST_CASE("a wave that starts anywhere in its cycle") {
  // Each rival is shorter, but wins by one part alone, by the sum of the two, or by the larger.
  const std::pair<Complex, Complex> starts[] = {
      {{0, 1}, {0.6, 0.6}}, {{-1, 0}, {0.6, 0.6}}, {{0.7, -0.7}, {0.85, 0}}};
  for (const auto& start : starts) {
    trial("61 samples", [&] {
      find(61, {{random_int(1, 9), start.first}, {20, start.second}},
           "A wave's strength is the magnitude of its bin, which takes both parts: cuCabsf.");
    });
  }
}

TEST_CASE("negative frequencies") {
  const char* advice =
      "Search every bin from 1 to n - 1. Bins up to n/2 are the frequency k, and those above it "
      "are k - n.";
  for (const auto& [n, frequency] : {std::pair{61, -1}, {61, -30}, {61, 30}, {64, -31}, {64, 32}}) {
    trial(fmt::format("{} samples", n),
          [&, size = n, wanted = frequency] { find(size, {{wanted}}, advice); });
  }
  const int n = drawn_int("n", 65, 200);
  trial(fmt::format("{} samples", n), [&] { find(n, {{-random_int(1, (n - 1) / 2)}}, advice); });
}

TEST_CASE("a signal far above zero") {
  trial("61 samples", [] {
    find(61, {{random_int(1, 30)}, {0, 50}}, "Bin 0 is the sum of the samples. Leave it out.");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("calls that fail") {
  for (const char* function : {"cufftPlan1d", "cufftExecC2C"}) {
    trial(function, [&] {
      const DeviceArray<cufftComplex> samples(signal_with(16, {{3}}));
      cpu_device::fail_call(function, 1, CUFFT_INTERNAL_ERROR);
      require_throws([&] { exercise::strongest_frequency(samples.data(), 16); },
                     "The call failed, and nothing was thrown. Wrap it in CUFFT_CHECK.");
    });
  }
}
#endif
