#include <harness/device_array.hpp>
#include <harness/fft_layout.hpp>

#include "method.hpp"
#include "placed_signals.hpp"

namespace exercise {
int spectrogram(float* signal, int length, int window, int hop, dmem::D_data<cufftComplex> picture);
}

using namespace harness;
using namespace many;

namespace {

Signals windows_of(const Signals& signal, int window, int hop) {
  std::vector<Complex> samples;
  for (int start = 0; start + window <= signal.n[0]; start += hop) {
    for (int j = 0; j < window; ++j) samples.push_back(signal.at(0, start + j));
  }
  Signals windows(Holds::real_samples, {window}, static_cast<int>(samples.size()) / window);
  windows.values = samples;
  return windows;
}

Work slide(int length, int window, int hop) {
  const int bins = window / 2 + 1;
  const Signals signal = real_signals({length});
  const Signals windows = windows_of(signal, window, hop);
  const DeviceArray<float> samples(elements<float>(signal));
  const auto picture = PitchedImage<cufftComplex>::poisoned({windows.batch + 3, bins});
  const fft_layout::Layout wanted{{window},
                                  {{window}, 1, hop},
                                  {{bins}, picture.pitch_elements(), 1},
                                  fft_layout::Type::r2c,
                                  windows.batch};
  Work work;
  explain_layout(wanted, [&] {
    int count = 0;
    work = work_of([&] {
      count = exercise::spectrogram(samples.data(), length, window, hop, picture.view());
    });
    require_equal(count, windows.batch, "The number of windows",
                  "The last one starts no later than length - window.");
    picture.require_holds(half_spectrum(windows), in_columns);
  });
  return work;
}

}  // namespace

TEST_CASE("windows that overlap") {
  trial("60 samples, window 16, hop 4", [] { slide(60, 16, 4); });
  trial("49 samples, window 15, hop 4", [] { slide(49, 15, 4); });
  trial("36 samples, window 16, hop 3", [] { slide(36, 16, 3); });
  const int length = drawn_int("length", 61, 150);
  const int window = drawn_int("window", 9, 30);
  const int hop = drawn_int("hop", 2, 8);
  trial(fmt::format("{} samples, window {}, hop {}", length, window, hop),
        [&] { slide(length, window, hop); });
}

TEST_CASE("windows that do not") {
  trial("45 samples, window 8, hop 11", [] { slide(45, 8, 11); });
  trial("16 samples, window 16, hop 4", [] { slide(16, 16, 4); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one execution does them all, and a wait at the end") {
  trial("", [] { require_method(slide(60, 16, 4)); });
}
#endif

PICTURE_OF_PASS {
  // A rising note, and a second one that wavers.
  constexpr int window = 128;
  constexpr int hop = 32;
  constexpr int windows = 98;
  Signals signal(Holds::real_samples, {window + hop * (windows - 1)});
  for (int i = 0; i < signal.n[0]; ++i) {
    signal.values[i] =
        std::sin(1.3 * i * i / signal.n[0]) + std::sin(1.6 * i + 50 * std::sin(i / 170.0));
  }
  const DeviceArray<float> samples(elements<float>(signal));
  const auto picture = PitchedImage<cufftComplex>::poisoned({windows, window / 2 + 1});
  exercise::spectrogram(samples.data(), signal.n[0], window, hop, picture.view());
  show_signals("two notes: one rises, and one wavers", signal);
  show("their spectrogram, with time running right and frequency down", picture.magnitudes(),
       stretched);
}
