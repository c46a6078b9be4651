// FftPlanMany: layouts that no D_mem has.
#include <algorithm>
#include "fft_support.hpp"

using dmem::FftLayout;
using dmem::FftPlanMany;

namespace {

// Where each value of `signals` lies, by the formula in cuFFT's manual.
std::vector<std::size_t> places_of(const Signals& signals, const dmem::FftStorage& storage) {
  std::vector<long long> size(signals.n.begin(), signals.n.end());
  size.back() = static_cast<long long>(signals.row_length());
  const auto& embed = storage.embed.empty() ? size : storage.embed;
  long long whole = std::max(size[0], embed[0]) * storage.stride;
  for (std::size_t i = 1; i < size.size(); ++i) whole *= embed[i];
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < signals.values.size(); ++i) {
    std::size_t rest = i;
    std::size_t place = 0;
    std::size_t step = storage.stride;
    for (std::size_t axis = size.size(); axis-- > 0; step *= embed[axis]) {
      place += rest % size[axis] * step;
      rest /= size[axis];
    }
    places.push_back(place + rest * (storage.distance == 0 ? whole : storage.distance));
  }
  return places;
}

// Device memory that ends with its last place. The gaps hold a value that no result has.
template <typename T>
class Scattered {
 public:
  Scattered(const Signals& signals, const dmem::FftStorage& storage)
      : places_(places_of(signals, storage)),
        host_(*std::max_element(places_.begin(), places_.end()) + 1),
        device_(blank<T>({static_cast<int>(size()), 1, 1})) {
    std::memset(host_.data(), 0x7B, size() * sizeof(T));
    put(host_, device_.d_data);
  }

  T* ptr() const { return device_.d_data.ptr; }
  std::size_t size() const { return host_.size(); }

  void fill(const Signals& signals) {
    const auto values = harness::elements<T>(signals);
    for (std::size_t i = 0; i < values.size(); ++i) host_[places_[i]] = values[i];
    put(host_, device_.d_data);
  }

  void check(const Signals& expected) const {
    std::vector<T> all = samples_in(device_.d_data);
    std::vector<T> values;
    for (const std::size_t place : places_) values.push_back(all[place]);
    check_near(values, expected);
    for (const std::size_t place : places_) all[place] = host_[place];
    const bool gaps_are_kept = bytes_of(all.data(), size()) == bytes_of(host_.data(), size());
    CHECK(gaps_are_kept);
  }

 private:
  std::vector<std::size_t> places_;
  std::vector<T> host_;
  D_mem<T> device_;
};

template <typename T>
void check_layout(const char* name, const FftLayout& layout) {
  INFO(name);
  const Signals input =
      noise<T>(std::vector<int>(layout.n.begin(), layout.n.end()), static_cast<int>(layout.batch));
  const Signals expected = spectrum_of(input);
  Scattered<T> signal(input, layout.signal);
  const Scattered<T> back(input, layout.signal);
  const Scattered<ComplexOf<T>> spectrum(expected, layout.spectrum);
  FftPlanMany<T> plan(layout);
  REQUIRE(plan.signal_elements() == signal.size());
  REQUIRE(plan.spectrum_elements() == spectrum.size());
  signal.fill(input);
  plan.forward(signal.ptr(), spectrum.ptr());
  spectrum.check(expected);
  plan.inverse(spectrum.ptr(), back.ptr());
  back.check(input);
}

}  // namespace

TEST_CASE_METHOD(Checked, "advanced layouts agree with the DFT, and leave their gaps alone") {
  for_fft_types([](auto sample) {
    using T = decltype(sample);
    check_layout<T>("packed", {{5, 6}, 3, {}, {}});
    check_layout<T>("columns", {{7}, 10, {{}, 16, 1}, {{}, 12, 1}});
    check_layout<T>("interleaved channels", {{5, 6}, 3, {{}, 3, 1}, {}});
    check_layout<T>("a row of tiles", {{7, 7}, 4, {{1, 30}, 1, 7}, {}});
    check_layout<T>("corners of larger images", {{5, 6}, 3, {{8, 10}}, {}});
    check_layout<T>("gaps everywhere", {{3, 5, 4}, 2, {{3, 6, 7}, 2, 0}, {{3, 7, 5}, 3, 400}});
  });
}

TEST_CASE_METHOD(Checked, "sliding windows go forward, and cannot come back") {
  const FftLayout layout{{8}, 5, {{}, 1, 2}, {}};
  const Signals whole = noise<float>(std::vector{16}, 1);
  Signals windows(harness::Holds::real_samples, {8}, 5);
  for (int i = 0; i < 40; ++i) windows.values[i] = whole.values[i / 8 * 2 + i % 8];
  const auto signal = image_of<float>(whole, {16, 1, 1});
  const auto spectra = blank<float2>({25, 1, 1});
  FftPlanMany<float> plan(layout);
  plan.forward(signal.d_data.ptr, spectra.d_data.ptr);
  check_near(spectra.d_data, spectrum_of(windows));
  check_refused<std::invalid_argument>([&] { plan.inverse(spectra.d_data.ptr, signal.d_data.ptr); },
                                       {"40 elements would share 16 places"});
}

TEST_CASE_METHOD(Checked, "in place, real rows must be padded and complex layouts must agree") {
  const Signals input = noise<float>(std::vector{5, 6}, 3);
  const auto memory = blank<float2>({4 * 5 * 3, 1, 1});
  float2* const spectrum = memory.d_data.ptr;
  const D_data<float> padded{reinterpret_cast<float*>(spectrum), 8 * sizeof(float), 6, 5, 3};
  put(harness::elements<float>(input), padded);

  FftPlanMany<float> plan({{5, 6}, 3, {}, {}});
  check_refused<std::invalid_argument>([&] { plan.forward(padded.ptr, spectrum); }, {"padded"});
  check_refused<std::invalid_argument>([&] { plan.forward(nullptr, spectrum); }, {"null"});
  FftPlanMany<float2> turning({{5}, 3, {{}, 3, 1}, {}});
  check_refused<std::invalid_argument>([&] { turning.forward(spectrum, spectrum); },
                                       {"the same layout"});

  plan = FftPlanMany<float>({{5, 6}, 3, {{5, 8}}, {}});
  plan.forward(padded.ptr, spectrum);
  check_near(memory.d_data, spectrum_of(input));
  plan.inverse_unscaled(spectrum, padded.ptr);
  check_near(padded, scaled(input, 30));
}

TEST_CASE_METHOD(Checked, "an impossible layout is refused by its field") {
  constexpr long long huge = 1LL << 62;
  const std::pair<FftLayout, const char*> layouts[] = {
      {{{}, 1, {}, {}}, "n has 0 dimensions"},
      {{{2, 2, 2, 2}, 1, {}, {}}, "n has 4 dimensions"},
      {{{4, 0}, 1, {}, {}}, "n[1] is 0"},
      {{{4}, -1, {}, {}}, "batch is -1"},
      {{{4}, 2, {{}, 0}, {}}, "signal.stride is 0"},
      {{{4}, 2, {}, {{}, 1, -3}}, "spectrum.distance is -3"},
      {{{4, 6}, 1, {{6}}, {}}, "signal.embed has 1 dimensions, and n has 2"},
      {{{4, 6}, 1, {{4, 5}}, {}}, "signal.embed[1] is 5, and must be at least 6"},
      {{{4, 6}, 1, {}, {{4, 3}}}, "spectrum.embed[1] is 3, and must be at least 4"},
      {{{huge, huge}, 1, {}, {}}, "larger than any memory"},
      {{{4}, huge, {}, {}}, "larger than any memory"},
      {{{4}, 5, {{}, 1, huge}, {}}, "larger than any memory"}};
  for (const auto& wrong : layouts) {
    check_refused<std::invalid_argument>([&] { FftPlanMany<float>(wrong.first).close(); },
                                         {wrong.second});
  }
}
