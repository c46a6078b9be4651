#include <harness/cuda.hpp>
#include <harness/fft.hpp>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

namespace exercise {
void smooth_rows(float* picture, int width, int height, int fastest);
}

using namespace harness;

namespace {

void smooth(Size size, int fastest) {
  const Signals input = real_signals({size.width}, size.height);
  Signals bins = half_spectrum(input);
  for (std::size_t i = 0; i < bins.values.size(); ++i) {
    if (static_cast<int>(i % bins.length()) > fastest) bins.values[i] = 0;
  }
  img::Image<float> rows(size.width, size.height, 1);
  rows.samples = elements<float>(input);
  HostImage<float> picture(rows);
  exercise::smooth_rows(picture.data(), size.width, size.height, fastest);

  const Signals expected = scaled(inverse_dft(bins), 1.0L / size.width);
  SignalOptions options;
  options.before = &input;
  options.advice =
      "The padding is in the buffer only: both plans are told the real width, and so is "
      "keep_slow_waves.";
  try {
    require_signals(picture.image().samples, expected, options);
  } catch (Failure& failure) {
    if (size.height > 1) {
      failure.message += fmt::format(
          "\nIn place, rows of {} floats lie 2(n/2+1) = {} floats apart, going in and coming out.",
          size.width, 2 * bins.length());
    }
    throw;
  }
}

}  // namespace

TEST_CASE("one row") {
  trial("16 wide", [] { smooth({16, 1}, 5); });
}

TEST_CASE("rows of an even width") {
  trial("16x5", [] { smooth({16, 5}, random_int(3, 8)); });
  const Size drawn = {2 * drawn_int("width", 9, 29), drawn_int("height", 6, 15)};
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { smooth(drawn, random_int(3, 8)); });
}

TEST_CASE("rows of an odd width") {
  trial("61x37", [] { smooth(typical_size, random_int(5, 30)); });
  const Size drawn = {2 * drawn_int("width", 9, 29) + 1, drawn_int("height", 6, 15)};
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { smooth(drawn, random_int(3, 8)); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one buffer") {
  trial("16x5", [] {
    smooth({16, 5}, 4);
    const cpu_device::Counts& counts = cpu_device::counts();
    require_equal(counts.allocations, 1U, "The number of allocations",
                  "The samples and the bins share one buffer.");
    require_equal(counts.transforms.size(), 2U, "The number of executions",
                  "One batch goes forward, and one comes back.");
    require_call("cufftExecR2C", "A complex transform needs twice the room.");
    for (const cpu_device::Transform& transform : counts.transforms) {
      require(transform.input.pointer == transform.output.pointer,
              transform.function + " runs out of place. Give it the same address twice.");
    }
  });
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    HostImage<float> picture(poisoned_image<float>(size, 1));
    exercise::smooth_rows(picture.data(), size.width, size.height, 4);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::balloons, 1);
  HostImage<float> picture(before);
  exercise::smooth_rows(picture.data(), before.width, before.height, 14);
  show("before", before);
  show("after, with the waves up to frequency 14", picture.image());
}
