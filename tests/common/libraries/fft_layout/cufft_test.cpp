// What the explorer predicts, against what cuFFT does and the direct DFT.
#include <algorithm>
#include <cmath>
#include <fft_layout/drawing.hpp>
#include <fft_layout/review.hpp>
#include <harness/fft.hpp>
#include <limits>

#include "cufft_run.hpp"
#include "random_layouts.hpp"

#ifdef WORKBOOK_CPU_DEVICE
#include <cpu_device/inspect.hpp>
#endif

namespace {

using namespace fft_layout;
using harness::Signals;

// visit(which packed value, where its first real number is stored)
template <typename Visit>
void for_each_point(const Footprint& side, Visit visit) {
  const Index points = side.points();
  for (Index i = 0; i < side.batches() * points; ++i) {
    visit(i, side.index_of(i / points, i % points) * (side.is_real ? 1 : 2));
  }
}

template <typename Real>
void store(const Signals& signals, const Footprint& side, std::vector<Real>& buffer) {
  for_each_point(side, [&](Index i, Index at) {
    buffer[at] = static_cast<Real>(signals.values[i].real());
    if (!side.is_real) buffer[at + 1] = static_cast<Real>(signals.values[i].imag());
  });
}

template <typename Real>
void load(const std::vector<Real>& buffer, const Footprint& side, Signals& signals) {
  for_each_point(side, [&](Index i, Index at) {
    signals.values[i] = {buffer[at], side.is_real ? 0 : buffer[at + 1]};
  });
}

template <typename Real>
void blank(const Footprint& side, std::vector<Real>& buffer) {
  for_each_point(side, [&](Index, Index at) {
    std::fill_n(&buffer[at], side.is_real ? 1 : 2, std::numeric_limits<Real>::quiet_NaN());
  });
}

// All that is not predicted to be read is NaN, which would spoil any result that it went into. All
// that is not predicted to be written must be NaN afterwards.
template <typename Real>
void check_run(const Layout& layout, const LayoutPlan& plan) {
  constexpr Index guard = 256;
  constexpr auto precision =
      sizeof(Real) == 4 ? harness::Precision::float32 : harness::Precision::float64;
  const Footprint reads = footprint(layout, Side::input);
  const Footprint writes = footprint(layout, Side::output);
  const std::vector<int> n(layout.n.begin(), layout.n.end());
  Signals given = reads.is_real || writes.is_real
                      ? harness::real_signals(n, layout.batch, precision)
                      : harness::complex_signals(n, layout.batch, precision);
  if (writes.is_real) given = harness::half_spectrum(given);

  std::vector<Real> input(std::max(reads.bytes(), writes.bytes()) / sizeof(Real) + guard,
                          std::numeric_limits<Real>::quiet_NaN());
  std::vector<Real> output = input;
  store(given, reads, input);
  load(input, reads, given);  // as rounded, and as windows that overlap have left it
  const Signals expected = writes.is_real  ? harness::inverse_dft(given)
                           : reads.is_real ? harness::half_spectrum(given)
                                           : harness::forward_dft(given);
  plan.run(input, output);

  std::vector<Real>& results = layout.in_place ? input : output;
  Signals actual = expected;
  load(results, writes, actual);
  long double largest = 0;
  for (const harness::Complex& value : expected.values)
    largest = std::max(largest, std::abs(value));
  const long double tolerance = largest * harness::fft_tolerance(precision, expected.points());
  int wrong_results = 0;
  for (std::size_t i = 0; i < actual.values.size(); ++i) {
    wrong_results += std::abs(actual.values[i] - expected.values[i]) <= tolerance ? 0 : 1;
  }
  CHECK(wrong_results == 0);

  if (!layout.in_place && !writes.is_real) {
    Signals kept = given;
    load(input, reads, kept);
    const bool input_is_kept = kept.values == given.values;
    CHECK(input_is_kept);
  }
  blank(reads, input);
  blank(writes, results);
  const auto is_written = [](Real value) { return !std::isnan(value); };
  CHECK(std::count_if(input.begin(), input.end(), is_written) == 0);
  CHECK(std::count_if(output.begin(), output.end(), is_written) == 0);
}

// Returns whether cuFFT accepts the layout.
bool check_layout(const Layout& layout) {
  INFO(command_line(layout));
#ifdef WORKBOOK_CPU_DEVICE
  cpu_device::begin_trial();
#endif
  const Review found = review(layout);
  const LayoutPlan plan(layout);
  CHECK(plan.accepted() == found.accepted());
  if (!plan.accepted() || !found.problems.empty()) return plan.accepted();
  (layout.type >= Type::z2z ? check_run<double> : check_run<float>)(layout, plan);
#ifdef WORKBOOK_CPU_DEVICE
  CHECK(cpu_device::findings().empty());
#endif
  return true;
}

// Sixty layouts that are sound, and thirty with a doubtful argument.
void check_layouts_of(Type type) {
  int refused = 0;
  for (auto seed = static_cast<unsigned>(type); seed < 360; seed += 6) {
    const Layout layout = RandomLayouts::sound(seed);
    CHECK(review(layout).problems.empty());
    check_layout(layout);
    if (seed < 180 && !check_layout(RandomLayouts::disturbed(seed))) ++refused;
  }
  CHECK(refused >= 5);
}

}  // namespace

TEST_CASE("C2C layouts do what is predicted", "[C2C]") { check_layouts_of(Type::c2c); }
TEST_CASE("R2C layouts do what is predicted", "[R2C]") { check_layouts_of(Type::r2c); }
TEST_CASE("C2R layouts do what is predicted", "[C2R]") { check_layouts_of(Type::c2r); }
TEST_CASE("Z2Z layouts do what is predicted", "[Z2Z]") { check_layouts_of(Type::z2z); }
TEST_CASE("D2Z layouts do what is predicted", "[D2Z]") { check_layouts_of(Type::d2z); }
TEST_CASE("Z2D layouts do what is predicted", "[Z2D]") { check_layouts_of(Type::z2d); }
