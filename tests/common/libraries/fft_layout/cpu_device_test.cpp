// What only the CPU device can show: its findings, and the report of a wrong layout.
#include <cpu_device/inspect.hpp>
#include <fft_layout/drawing.hpp>
#include <fft_layout/review.hpp>
#include <harness/fft_layout.hpp>
#include <harness/trial.hpp>

#include "../../harness/stand_in/deferred.hpp"
#include "cufft_run.hpp"
#include "random_layouts.hpp"
#include "says.hpp"

namespace {

using namespace fft_layout;

// On buffers of the predicted sizes, but for `short_by_floats`.
void run_on_zeros(const Layout& layout, int short_by_floats = 0) {
  const Index input_bytes = footprint(layout, Side::input).bytes();
  const Index output_bytes = footprint(layout, Side::output).bytes();
  std::vector<float> input(std::max(input_bytes, layout.in_place ? output_bytes : 0) / 4 -
                           short_by_floats);
  std::vector<float> output(output_bytes / 4);
  LayoutPlan(layout).run(input, output);
}

std::string failure_of(const std::vector<Layout>& wanted, const std::vector<Layout>& executed) {
  cpu_device::begin_trial();
  try {
    harness::explain_layouts(wanted, [&] {
      for (const Layout& layout : executed) run_on_zeros(layout);
      harness::fail("Wrong.");
    });
  } catch (const harness::Failure& failure) {
    return failure.message;
  }
  return "";
}

const Layout two_tiles{{2, 3}, {{1, 7}, 1, 3}, {{2, 3}, 1, 6}, Type::c2c, 2};
const Layout far_tiles{{2, 3}, {{1, 7}, 1, 14}, {{2, 3}, 1, 6}, Type::c2c, 2};

}  // namespace

TEST_CASE("the CPU device finds overlap where the explorer does, and the sizes are enough",
          "[findings]") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Layout layout = RandomLayouts::tangled(seed);
    // Whether inputs overlap matters to the explorer alone, and only for these.
    const bool input_is_overwritten = layout.in_place || footprint(layout, Side::output).is_real;
    const bool input_overlaps = sys::contains(draw_text(layout), "] is both point");
    if (input_is_overwritten && input_overlaps) continue;
    INFO(command_line(layout));
    cpu_device::begin_trial();
    run_on_zeros(layout);
    const std::vector<cpu_device::Finding> findings = cpu_device::findings();
    CHECK(findings.empty() == review(layout).problems.empty());
    for (const cpu_device::Finding& finding : findings) CHECK(finding.check == "fft-overlap");
  }
}

TEST_CASE("a failure gains the layout beside the nearest one that was wanted", "[findings]") {
  const Layout rows{{6}, {}, {}, Type::r2c, 2};
  const std::string message = failure_of({rows, two_tiles}, {rows, far_tiles});
  CHECK(sys::starts_with(message, "Wrong.\n\nidist is 14, and should be 3."));
  check_says(message, command_line(far_tiles));
  CHECK(failure_of({rows, two_tiles}, {two_tiles}) == "Wrong.");
}

TEST_CASE("a layout is explained only in a trial that fails anyway", "[findings]") {
  cpu_device::begin_trial();
  harness::explain_layout(two_tiles, [] { run_on_zeros(far_tiles); });
  CHECK(take_deferred().empty());

  CHECK_THROWS_AS(harness::explain_layout(two_tiles,
                                          [] {
                                            run_on_zeros(far_tiles);
                                            throw std::runtime_error("a call failed");
                                          }),
                  std::runtime_error);
  check_says(take_deferred(), "idist is 14");

  harness::explain_layout(two_tiles, [] { run_on_zeros(far_tiles, 2); });
  check_says(take_deferred(), "idist is 14");
  cpu_device::begin_trial();
}
