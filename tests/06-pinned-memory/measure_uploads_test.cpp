#include <algorithm>
#include <cmath>
#include <upload_rates.hpp>

#include "support.hpp"

namespace exercise {
double upload_gb_per_s(void* device, const void* host, std::size_t size_bytes, int repeats);
UploadRates measure_uploads(std::size_t size_bytes, int repeats);
}  // namespace exercise

using namespace harness;

namespace {

const std::size_t size_bytes = std::size_t{7'000'000} + drawn_int("bytes", 1, 2'000'000);

// By what factor two honest measurements may differ. Real ones are noisy.
#ifdef WORKBOOK_CPU_DEVICE
constexpr double tolerance = 1.04;
constexpr int repeats = 3;
#else
constexpr double tolerance = 8;
constexpr int repeats = 30;
#endif

bool agree(double a, double b) { return a > b / tolerance && a < b * tolerance; }

// The best of a few, each timed alone.
double reference_gb_per_s(const void* host) {
  const support::Memory device = support::device_memory(size_bytes);
  float best_ms = INFINITY;
  for (int i = 0; i < repeats; ++i) {
    const support::Moment before;
    support::check(cudaMemcpy(device.get(), host, size_bytes, cudaMemcpyHostToDevice));
    best_ms = std::min(best_ms, support::Moment().ms_since(before));
  }
  return size_bytes / 1e6 / best_ms;
}

std::string likely_cause(double rate, double expected) {
  if (agree(rate * 1000, expected) || agree(rate / 1000, expected)) {
    return "That is out by a factor of 1,000. The stopwatch gives milliseconds, and a GB is 1e9 "
           "bytes.";
  }
  if (agree(rate * repeats, expected)) return "The time is that of all the repeats, not of one.";
  if (agree(rate * (repeats + 1) / repeats, expected)) return "Is the warm-up being timed too?";
  if (agree(rate * (1 << 30) / 1e9, expected)) return "A GB here is 1e9 bytes, and not 2^30.";
  return "Time the `repeats` copies and nothing else, and do the arithmetic in double.";
}

void require_rate(const char* what, double rate, double expected, const std::string& cause) {
  require(agree(rate, expected),
          fmt::format("{} is {:.4g} GB/s, and the test itself measures {:.4g}. {}", what, rate,
                      expected, cause));
}

void require_uploads([[maybe_unused]] int measurements) {
#ifdef WORKBOOK_CPU_DEVICE
  require_equal(
      cpu_device::counts().bytes_to_device, size_bytes * (repeats + 1) * measurements,
      "The number of bytes uploaded",
      fmt::format("Each measurement is one warm-up and {} timed uploads, of {} bytes each.",
                  repeats, size_bytes));
#endif
}

}  // namespace

TEST_CASE("the rate of one kind of upload") {
  const auto measure = [](const void* host) {
    const support::Memory device = support::device_memory(size_bytes);
    const double rate = exercise::upload_gb_per_s(device.get(), host, size_bytes, repeats);
    require_uploads(1);
    const double expected = reference_gb_per_s(host);
    require_rate("The rate", rate, expected, likely_cause(rate, expected));
  };
  trial("pageable", [&] { measure(std::vector<char>(size_bytes).data()); });
  trial("pinned", [&] { measure(support::pinned_memory(size_bytes).get()); });
}

TEST_CASE("pageable against pinned") {
  trial("", [] {
    const exercise::UploadRates rates = exercise::measure_uploads(size_bytes, repeats);
    require_uploads(2);
    require_rate("The pageable rate", rates.pageable_gb_per_s,
                 reference_gb_per_s(std::vector<char>(size_bytes).data()),
                 "Measure it from ordinary memory, such as a std::vector's.");
    require_rate("The pinned rate", rates.pinned_gb_per_s,
                 reference_gb_per_s(support::pinned_memory(size_bytes).get()),
                 "Measure it from memory that is pinned, such as cudaMallocHost's.");
    fmt::print("You measured {:.1f} GB/s from pageable memory, and {:.1f} from pinned.\n",
               rates.pageable_gb_per_s, rates.pinned_gb_per_s);
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("calls that fail") {
  const auto measure = [] {
    require_throws([] { exercise::measure_uploads(1001, 2); },
                   "That call failed, and nothing was thrown. Wrap it in CUDA_CHECK.");
  };
  trial("pinning", [&] {
    support::refuse_pinning();
    measure();
  });
  trial("an upload", [&] {
    cpu_device::fail_call("cudaMemcpy", 2, cudaErrorUnknown);
    cpu_device::fail_call("cudaMemcpyAsync", 2, cudaErrorUnknown);
    measure();
  });
}
#endif
