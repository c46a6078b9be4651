#include <cufft.h>

#include <cmath>
#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>
#include <harness/launch_checks.hpp>

namespace exercise {
void spectrum_in_half(const unsigned char* pixels, int width, int height, cufftComplex* spectrum);
void spectrum_in_bfloat16(const unsigned char* pixels, int width, int height,
                          cufftComplex* spectrum);
}  // namespace exercise

using namespace harness;

namespace {

void check(Precision precision, const img::Image8& image, const Signals& expected) {
  const bool is_half = precision == Precision::half;
  const auto pixels = DeviceImage<std::uint8_t>::packed(image);
  const auto spectrum = DeviceArray<cufftComplex>::poisoned(expected.values.size());
  (is_half ? exercise::spectrum_in_half : exercise::spectrum_in_bfloat16)(
      pixels.data(), image.width, image.height, spectrum.data());
#ifdef WORKBOOK_CPU_DEVICE
  require(!cpu_device::counts().transforms.empty(), "No transform is executed.");
  for (const auto& run : cpu_device::counts().transforms) {
    require(run.output.type == (is_half ? CUDA_C_16F : CUDA_C_16BF),
            fmt::format("The plan is not for {}. cuFFT goes by the cudaDataType, whatever the "
                        "pointers were before they became void*.",
                        is_half ? "half" : "bfloat16"));
  }
#endif
  const std::vector<cufftComplex> actual = spectrum.download();
  require(!is_half || std::isfinite(actual[0].x),
          fmt::format("Bin 0 has overflowed. It is the sum of all samples, here {:.0f} before "
                      "scaling, and half ends at 65504. Scale before the transform, and undo it in "
                      "floats.",
                      static_cast<double>(expected.values[0].real())));
  require(actual[0].x != 0,
          "Bin 0 is zero. Is the scale so small that the samples lose their digits altogether?");
  SignalOptions options;
  options.precision = precision;
  options.advice = is_half ? "Is the scale so small that the samples lose their digits?"
                           : "Do the samples have the type that the plan was told?";
  require_signals(actual, expected, options);
}

void check_padded(Precision precision, const img::Image8& image, Size padded) {
  Signals samples(Holds::real_samples, {padded.height, padded.width});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) samples.at(0, y * padded.width + x) = image.at(x, y, 0);
  }
  check(precision, image, half_spectrum(samples));
}

// In an ordinary picture bin 0 dwarfs the rest, and 16 bits would excuse any error in them.
img::Image8 three_stars(Size size) {
  img::Image8 image(size.width, size.height, 1);
  for (int star = 0; star < 3; ++star) {
    image.at(random_int(0, size.width - 1), random_int(0, size.height - 1), 0) =
        random_int(200, 255);
  }
  return image;
}

#ifdef WORKBOOK_CPU_DEVICE
// Both sides are powers of two. It does not wait for the result.
void transform_black(Size size) {
  const auto pixels = DeviceImage<std::uint8_t>::packed(img::Image8(size.width, size.height, 1));
  const auto spectrum = DeviceArray<cufftComplex>::poisoned(
      static_cast<std::size_t>(size.width / 2 + 1) * size.height);
  exercise::spectrum_in_half(pixels.data(), size.width, size.height, spectrum.data());
}
#endif

}  // namespace

TEST_CASE("half, at any size") {
  trial("16x8", [] { check_padded(Precision::half, test_image({16, 8}, 1), {16, 8}); });
  trial("three stars in 13x5", [] {
    check_padded(Precision::half, three_stars({13, 5}), {16, 8});
  });
  const Size size{drawn_int("width", 17, 32), drawn_int("height", 9, 16)};
  trial(fmt::format("three stars in {}x{}", size.width, size.height), [&] {
    check_padded(Precision::half, three_stars(size), {32, 16});
  });
#ifdef WORKBOOK_CPU_DEVICE
  require_sound_launches(transform_black);
  // cudaFree waits for the device here, so finished work does not prove that the answer waited.
  trial("a wait that fails", [] {
    for (const char* wait : {"cudaDeviceSynchronize", "cudaStreamSynchronize",
                             "cudaEventSynchronize", "cudaStreamQuery", "cudaEventQuery"}) {
      cpu_device::fail_call(wait, 1, cudaErrorUnknown);
    }
    require_throws(
        [] {
          transform_black({16, 8});
        },
        "The device had an error to report, and nothing was thrown. Wait for the work "
        "before its plan is destroyed, and check that call.");
  });
#endif
}

TEST_CASE("half, with room for the sum") {
  trial("61x19", [] { check_padded(Precision::half, test_image({61, 19}, 1), {64, 32}); });
  trial("three stars in 100x50", [] {
    check_padded(Precision::half, three_stars({100, 50}), {128, 64});
  });
  trial("512x256, all white", [] {
    Signals expected(Holds::half_spectrum, {256, 512});
    expected.at(0, 0) = 255.0L * 512 * 256;
    check(Precision::half, img::Image8(512, 256, 1, 255), expected);
  });
}

TEST_CASE("bfloat16") {
  trial("three stars in 61x19", [] {
    int major = 0;
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    if (major < 8) skip("bfloat16 transforms need compute capability 8.0");
    check_padded(Precision::bfloat16, three_stars({61, 19}), {64, 32});
  });
  trial("61x19", [] { check_padded(Precision::bfloat16, test_image({61, 19}, 1), {64, 32}); });
}

PICTURE_OF_PASS {
  const img::Image8 image = scene(Scene::marbles, 1, {192, 128});
  const Signals bins(Holds::half_spectrum, {128, 256});
  const auto pixels = DeviceImage<std::uint8_t>::packed(image);
  const auto spectrum = DeviceArray<cufftComplex>::poisoned(bins.values.size());
  exercise::spectrum_in_half(pixels.data(), image.width, image.height, spectrum.data());
  show("the image, of 192x128 pixels", image);
  show_signals("its half spectrum in half precision, after padding to 256x128", spectrum.download(),
               bins);
}
