#include "pictures.hpp"

namespace exercise {
void image_spectrum(const std::uint8_t* grey, std::size_t pitch_bytes, int width, int height,
                    cufftComplex* spectrum);
}

using namespace harness;

namespace {

// Bin (0, 0) shows a wrong conversion, whatever the plan's sizes were.
void require_levels(cufftComplex first_bin, const Signals& expected) {
  const auto sum = static_cast<double>(expected.values[0].real());
  const bool is_sum_of_pixels =
      first_bin.x >= 0 && first_bin.x <= 256 * sum && std::abs(first_bin.y) < 1;
  require(!is_sum_of_pixels || std::abs(first_bin.x - sum) < 1e-3 * sum,
          fmt::format("Bin (0, 0), the sum of all the real parts, is {:.5g} and should be {:.5g}. "
                      "Is each pixel read from its pitched row and divided by 255, in floats, with "
                      "no other scaling? In integers, 200 / 255 is 0.",
                      first_bin.x, sum));
}

void transform(Size size) {
  const auto image = test_image(size, 1);
  const Signals levels = scaled(signals_of(image), 1 / 255.0L);
  const auto grey = DeviceImage<std::uint8_t>::pitched(image);
  const auto spectrum = DeviceArray<cufftComplex>::poisoned(levels.values.size());
  exercise::image_spectrum(grey.data(), grey.pitch_bytes(), size.width, size.height,
                           spectrum.data());
  require_call("cufftExecC2C", "Fill `spectrum` with the kernel, and then transform it in place.");
  const std::vector<cufftComplex> actual = spectrum.download();
  const Signals expected = forward_dft(levels);
  require_levels(actual[0], expected);
  SignalOptions options;
  options.before = &levels;
  options.advice =
      "Does the kernel write both parts of every number, in rows that are `width` numbers long?";
  require_signals(actual, expected, options);
  pictures::require_transforms("cufftExecC2C", 1, "cufftPlan2d");
  pictures::require_no_download("Convert the pixels with a kernel.");
}

}  // namespace

TEST_CASE("a square image") {
  trial("", [] { transform({32, 32}); });
}

TEST_CASE("images that are not square") { pictures::for_each_shape(transform); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("a call that fails") {
  for (const char* call : {"cufftPlan2d", "cufftExecC2C"}) {
    trial(call, [&] {
      cpu_device::fail_call(call, 1, CUFFT_INTERNAL_ERROR);
      require_throws([] { transform(typical_size); },
                     "The call failed, and nothing was thrown. Wrap it in CUFFT_CHECK.");
    });
  }
}

TEST_CASE("the plan outlives its work") {
  trial("", [] {
    const auto image = test_image(typical_size, 1);
    const auto grey = DeviceImage<std::uint8_t>::pitched(image);
    const auto spectrum = DeviceArray<cufftComplex>::poisoned(image.samples.size());
    exercise::image_spectrum(grey.data(), grey.pitch_bytes(), image.width, image.height,
                             spectrum.data());
    require_call("cufftExecC2C", "Let cuFFT compute the transform.");
    pictures::require_work_is_done();
  });
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
    const auto grey = DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>(size, 1));
    const auto spectrum = DeviceArray<cufftComplex>::poisoned(count);
    exercise::image_spectrum(grey.data(), grey.pitch_bytes(), size.width, size.height,
                             spectrum.data());
  });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 image = scene(Scene::marbles, 1);
  const auto grey = DeviceImage<std::uint8_t>::pitched(image);
  const auto spectrum = DeviceArray<cufftComplex>::poisoned(image.samples.size());
  exercise::image_spectrum(grey.data(), grey.pitch_bytes(), image.width, image.height,
                           spectrum.data());
  show("the image", image);
  show_signals("its spectrum", spectrum.download(), {Holds::spectrum, {image.height, image.width}});
}
