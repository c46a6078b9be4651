#include <algorithm>
#include <cmath>

#include "pictures.hpp"

namespace exercise {
void low_pass(float* image, int width, int height, float sigma);
}

using namespace harness;

namespace {

Signals blurred(const Signals& image, float sigma) {
  const int width = image.n[1];
  const int height = image.n[0];
  Signals spectrum = half_spectrum(image);
  for (std::size_t i = 0; i < spectrum.values.size(); ++i) {
    const int kx = static_cast<int>(i % spectrum.row_length());
    const int ky = pictures::signed_bin(static_cast<int>(i / spectrum.row_length()), height);
    const double frequency = std::hypot(1.0 * kx / width, 1.0 * ky / height);
    spectrum.values[i] *= std::exp(-2 * std::pow(M_PI * sigma * frequency, 2));
  }
  return scaled(inverse_dft(spectrum), 1.0L / image.points());
}

// The CPU device reports a buffer that is too small, and this adds how large it should be.
void require_room_for_the_spectrum([[maybe_unused]] const Signals& image) {
#ifdef WORKBOOK_CPU_DEVICE
  for (const cpu_device::Finding& finding : cpu_device::findings()) {
    require(finding.title.find("too small an output buffer") == std::string::npos,
            fmt::format("The half spectrum has {} rows of {} bins. Only the last dimension is "
                        "halved, and a plan takes the height first.",
                        image.n[0], image.n[1] / 2 + 1));
  }
#endif
}

// There is some slack, for a buffer that holds a copy of the picture too.
void require_no_waste([[maybe_unused]] const Signals& image) {
#ifdef WORKBOOK_CPU_DEVICE
  const std::size_t whole_bytes = sizeof(cufftComplex) * image.points();
  for (const cpu_device::Transform& transform : cpu_device::counts().transforms) {
    const std::size_t bytes = transform.output.allocation_bytes;
    require(2 * bytes <= 3 * whole_bytes,
            fmt::format("The picture is right, but {} writes to a buffer of {} bytes. The half "
                        "spectrum needs only {} rows of {} bins, which is {} bytes.",
                        transform.function, bytes, image.n[0], image.n[1] / 2 + 1,
                        sizeof(cufftComplex) * image.n[0] * (image.n[1] / 2 + 1)));
  }
#endif
}

void blur(const Signals& image, float sigma, const char* advice) {
  const DeviceArray<float> pixels(elements<float>(image));
  exercise::low_pass(pixels.data(), image.n[1], image.n[0], sigma);
  require_room_for_the_spectrum(image);
  const std::vector<float> actual = pixels.download();
  require(!std::equal(
              actual.begin(), actual.end(), image.values.begin(),
              [](float after, Complex before) { return std::abs(after - before.real()) < 1e-5; }),
          "The picture is as it came. Either it is not transformed there and back, or every gain "
          "is 1. In integers, kx / width is 0.");
  SignalOptions options;
  options.extra_tolerance = 1e-5;
  options.advice = advice;
  require_signals(actual, blurred(image, sigma), options);
  pictures::require_transforms("cufftExecR2C", 1, "cufftPlan2d");
  pictures::require_transforms("cufftExecC2R", 1, "cufftPlan2d");
  pictures::require_no_download("Damp the bins with a kernel.");
}

Signals picture(Size size) { return signals_of(test_image<float>(size, 1)); }

}  // namespace

// Every row is the same, so only row 0 of the spectrum matters.
TEST_CASE("upright stripes") {
  trial("", [] {
    Signals stripes = picture(typical_size);
    for (std::size_t i = 0; i < stripes.values.size(); ++i) {
      stripes.values[i] = stripes.values[i % typical_size.width];
    }
    blur(stripes, 1.5f,
         "Only fx matters for this picture. Is it kx divided by the image's width, in floats, and "
         "do both plans have the height first?");
    require_no_waste(stripes);
  });
}

TEST_CASE("whole pictures") {
  pictures::for_each_shape([](Size size) {
    blur(picture(size), random_int(5, 20) / 10.0f,
         "Does the grid reach every bin, in rows of width / 2 + 1? If so, look at fy: divide in "
         "floats, and mind that the rows past height / 2 hold negative frequencies.");
  });
}

// A narrow blur, which lets much of the last column through.
TEST_CASE("the highest frequencies") {
  trial("", [] {
    blur(picture({64, 32}), 0.25f, "Does the kernel reach all width / 2 + 1 columns?");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
    const auto pixels = DeviceArray<float>::poisoned(count);
    exercise::low_pass(pixels.data(), size.width, size.height, 1.5f);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::lighthouse, 1);
  const DeviceArray<float> pixels(before.samples);
  exercise::low_pass(pixels.data(), before.width, before.height, 2.5f);
  auto after = before;
  after.samples = pixels.download();
  show("before", before);
  show("after, with a sigma of 2.5 pixels", after);
}
