#include <algorithm>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <stdexcept>

#include "support.hpp"

namespace exercise {
int fast_size(int least);
void convolve_rows(const float* image, int width, int height, const float* filter, int taps,
                   float* out);
}  // namespace exercise

using namespace harness;

namespace {

// The least product of 2s, 3s, 5s and 7s that reaches `least`, by trying them all.
long long least_product(int least) {
  long long best = 2LL * least;
  for (long long a = 1; a < best; a *= 7) {
    for (long long b = a; b < best; b *= 5) {
      for (long long c = b; c < best; c *= 3) {
        long long product = c;
        while (product < least) product *= 2;
        best = std::min(best, product);
      }
    }
  }
  return best;
}

void require_size_for(int least) {
  require_equal(exercise::fast_size(least), least_product(least),
                fmt::format("fast_size({})", least),
                "Any product of 2s, 3s, 5s and 7s is fast, and the smallest is wanted.");
}

// require_signals takes the result's length for the number of points, and so cannot name this one.
void require_divided_by(long long n, const std::vector<float>& actual, const Signals& expected) {
  long double product = 0;
  long double square = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    product += actual[i] * expected.values[i].real();
    square += std::norm(expected.values[i]);
  }
  const int length = expected.n.back();
  const bool divided_by_length = std::abs(product / square * length / n - 1) < 1e-4;
  require(
      n == length || !divided_by_length,
      fmt::format("The result is {0}/{1} times too large. The round trip multiplies by the size "
                  "of the transforms, padding included: {0}, not {1}.",
                  n, length));
}

void convolve(int width, int height, int taps) {
  const Signals image = real_signals({width}, height);
  const Signals filter = real_signals({taps});
  Signals expected(Holds::real_samples, {width + taps - 1}, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int i = 0; i < taps; ++i) expected.at(y, x + i) += image.at(y, x) * filter.at(0, i);
    }
  }

  const DeviceArray<float> rows(elements<float>(image));
  const DeviceArray<float> weights(elements<float>(filter));
  const auto out = DeviceArray<float>::poisoned(expected.values.size());
  exercise::convolve_rows(rows.data(), width, height, weights.data(), taps, out.data());
#ifdef WORKBOOK_CPU_DEVICE
  require(!cpu_device::counts().transforms.empty(), "No transform was executed.");
  for (const cpu_device::Transform& transform : cpu_device::counts().transforms) {
    require_equal(transform.n.back(), least_product(width + taps - 1), "The size of a transform",
                  "It is the fast size of the whole result, width + taps - 1, and neither the "
                  "filter's size nor the row's.");
  }
#endif
  const std::vector<float> result = out.download();
  require_divided_by(least_product(width + taps - 1), result, expected);
  SignalOptions options;
  options.advice = "The result's rows are width + taps - 1 long, and the canvas's are longer.";
  require_signals(result, expected, options);
}

#ifdef WORKBOOK_CPU_DEVICE
// With a filter of one tap. It does not wait for the result.
void convolve_zeros(Size size) {
  const DeviceArray<float> rows(
      std::vector<float>(static_cast<std::size_t>(size.width) * size.height));
  const auto out = DeviceArray<float>::poisoned(rows.size());
  exercise::convolve_rows(rows.data(), size.width, size.height, rows.data(), 1, out.data());
}
#endif

}  // namespace

TEST_CASE("the next fast size") {
  trial("", [] {
    for (int least = 1; least <= 700; ++least) require_size_for(least);
    for (const int least : {4093, 4097, random_int(5000, 100000), (1 << 30) - 1, 1 << 30}) {
      require_size_for(least);
    }
  });
}

TEST_CASE("sizes out of range") {
  trial("", [] {
    for (const int least : {(1 << 30) + 1, -3, 0}) {
      require_throws<std::invalid_argument>(
          [&] { exercise::fast_size(least); },
          fmt::format("fast_size({}) should throw std::invalid_argument.", least));
    }
  });
}

TEST_CASE("convolving at a fast size") {
  trial("5 rows of 61, and 7 taps", [] { convolve(61, 5, 7); });    // 67 becomes 70
  trial("3 rows of 64, and 10 taps", [] { convolve(64, 3, 10); });  // 73 becomes 75, which is odd
  trial("2 rows of 9, and 24 taps", [] { convolve(9, 2, 24); });    // 32 is fast already
  const Size size = drawn_size();
  const int taps = drawn_int("taps", 2, 20);
  trial(fmt::format("{} rows of {}, and {} taps", size.height, size.width, taps),
        [&] { convolve(size.width, size.height, taps); });
#ifdef WORKBOOK_CPU_DEVICE
  require_sound_launches(convolve_zeros);
  trial("a wait that fails", [] { support::require_checked_wait([] { convolve_zeros({9, 2}); }); });
#endif
}

PICTURE_OF_PASS {
  constexpr int taps = 17;
  const auto before = scene<float>(Scene::lighthouse, 1);
  img::Image<float> after(before.width + taps - 1, before.height, 1);
  const DeviceArray<float> rows(before.samples);
  const DeviceArray<float> weights(std::vector<float>(taps, 1.0f / taps));
  const auto out = DeviceArray<float>::poisoned(after.samples.size());
  exercise::convolve_rows(rows.data(), before.width, before.height, weights.data(), taps,
                          out.data());
  after.samples = out.download();
  show("before", before);
  show("after a blur of 17 taps, with both tails", after);
}
