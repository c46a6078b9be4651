#include <harness/launch_checks.hpp>
#include <harness/overlap.hpp>
#include <harness/two_way.hpp>

#include "support.hpp"

namespace exercise {
void negate_in_bands(const uchar4* src, uchar4* dst, Frame device, int bands);
}

using namespace harness;

namespace {

void explain_rows_left_over(const img::Image8& actual, const img::Image8& expected, int bands) {
  const int band_rows = actual.height / bands;
  img::Image8 cut_short = expected;
  std::fill(cut_short.samples.begin() + std::ptrdiff_t{4} * actual.width * band_rows * bands,
            cut_short.samples.end(), poison_byte);
  if (actual == expected || actual != cut_short) return;
  fail_at_end(fmt::format(
      "The last rows belong to no band: {} bands of {} rows cover only {} of the {}. `bands` need "
      "not divide the height, so round a band's height up, and cut the last band short.",
      bands, band_rows, bands * band_rows, actual.height));
}

img::Image8 answer_for(const img::Image8& input, int bands) {
  const Size size{input.width, input.height};
  const support::PinnedClip src({input});
  const auto dst = support::PinnedClip::poisoned(size, 1);
  const auto device = DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>(size, 4));
  CUDA_CHECK(cudaDeviceSynchronize());  // a non-blocking stream would not wait for the poison
  exercise::negate_in_bands(src.data(), dst.data(), support::view_of(device, size), bands);
  support::require_nothing_queued();
  return dst.image();
}

void negate(Size size, int bands) {
  const img::Image8 input = test_image(size, 4);
  const img::Image8 actual = answer_for(input, bands);

  img::Image8 expected = input;
  for (std::size_t i = 0; i < expected.samples.size(); ++i) {
    if (i % 4 != 3) expected.samples[i] = 255 - input.samples[i];
  }
  explain_rows_left_over(actual, expected, bands);
  require_image(actual, expected, input);
}

void negate_trial(Size size, int bands) {
  trial(fmt::format("{} rows in {} bands", size.height, bands), [&] { negate(size, bands); });
}

}  // namespace

TEST_CASE("bands of one height") {
  negate_trial({61, 36}, 4);
  const int bands = drawn_int("bands", 2, 9);
  negate_trial({drawn_size().width, bands * drawn_size().height}, bands);
  require_kernel_does_the_work([] { negate(typical_size, 1); });
#ifdef WORKBOOK_CPU_DEVICE
  require_sound_launches([](Size size) { negate(size, 2); });
#endif
}

TEST_CASE("bands that do not divide the height") {
  negate_trial(typical_size, 5);
  negate_trial({130, 9}, 8);
  negate_trial({1, 3}, 7);
  const int bands = drawn_int("bands", 2, 9);
  negate_trial({drawn_size().width, bands * drawn_size().height + 1}, bands);
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("overlapping the bands") {
  trial("", [] {
    constexpr int bands = 8;
    const Size size{support::timed_size.width, bands * support::timed_size.height};
    require_overlap(bands, "band", [&] { negate(size, bands); });
    const std::size_t bytes = sizeof(uchar4) * size.width * size.height;
    const char* advice = "Each band copies only its own rows.";
    require_equal(cpu_device::counts().bytes_to_device, bytes, "The number of bytes uploaded",
                  advice);
    require_equal(cpu_device::counts().bytes_to_host, bytes, "The number of bytes downloaded",
                  advice);
  });
}
#else
TEST_CASE("the time") {
  constexpr int side = 8192;
  constexpr std::size_t row_bytes = sizeof(uchar4) * side;
  report_round_trip(
      "8192x8192 in 16 bands", row_bytes * side, [&](const void* src, void* dst, void* device) {
        exercise::negate_in_bands(static_cast<const uchar4*>(src), static_cast<uchar4*>(dst),
                                  {static_cast<uchar4*>(device), row_bytes, side, side, 1}, 16);
      });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::fractal, 4);
  show("before", before);
  show("the negative, made in 7 bands", answer_for(before, 7));
}
