#include <cufftXt.h>

#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>
#include <stdexcept>

#include "any_planes.hpp"

namespace exercise {
std::size_t work_bytes_for(const AnyPlanes& image);
void transform_planes(const AnyPlanes& image, void* spectra);
}  // namespace exercise

using namespace harness;

namespace {

constexpr int channels = 3;

// `parts` is 2 for complex samples, and 1 for real ones.
template <typename Real>
DeviceImage<Real> upload(const Signals& signals, int parts) {
  img::Image<Real> stack(signals.n[1], signals.n[0] * signals.batch, parts);
  for (std::size_t i = 0; i < stack.samples.size(); ++i) {
    const Complex value = signals.values[i / parts];
    stack.samples[i] = static_cast<Real>(i % parts == 0 ? value.real() : value.imag());
  }
  return DeviceImage<Real>::pitched(stack, 1024);
}

template <typename Bin>
void transform(cudaDataType type, Size size) {
  using Real = decltype(Bin::x);
  const bool is_real = type == CUDA_R_32F || type == CUDA_R_64F;
  const Signals input = (is_real ? real_signals : complex_signals)(
      {size.height, size.width}, channels,
      sizeof(Real) == 4 ? Precision::float32 : Precision::float64);
  const Signals expected = is_real ? half_spectrum(input) : forward_dft(input);
  const auto image = upload<Real>(input, is_real ? 1 : 2);
  const auto spectra = DeviceArray<Bin>::poisoned(expected.values.size());
  exercise::transform_planes(
      {image.data(), image.pitch_bytes(), size.width, size.height, channels, type}, spectra.data());
#ifdef WORKBOOK_CPU_DEVICE
  require(!cpu_device::has_pending_work(),
          "It returned while the device was still at work. A queued transform uses the plan's "
          "memory, so wait before the plan is destroyed.");
#endif

  SignalOptions options;
  options.advice = "Is the pitch counted in elements of this image's type?";
  require_signals(spectra.download(), expected, options);
#ifdef WORKBOOK_CPU_DEVICE
  const auto& runs = cpu_device::counts().transforms;
  require_equal(runs.size(), 1U, "The number of executions", "Make the channels one batch.");
  require(runs[0].input.pointer == image.data(), "Let cuFFT read the image where it lies.");
  require(runs[0].planned_by == "cufftXtMakePlanMany" && runs[0].function == "cufftXtExec",
          "Use cufftXtMakePlanMany and cufftXtExec, which serve every type.");
#endif
}

std::size_t true_work_bytes(Size size, long long row_elements) {
  long long n[] = {size.height, size.width};
  long long inembed[] = {size.height, row_elements};
  long long onembed[] = {size.height, size.width / 2 + 1};
  cufftHandle plan = 0;
  std::size_t bytes = 0;
  cufftCreate(&plan);
  const cufftResult result =
      cufftXtGetSizeMany(plan, 2, n, inembed, 1, n[0] * inembed[1], CUDA_R_64F, onembed, 1,
                         n[0] * onembed[1], CUDA_C_64F, channels, &bytes, CUDA_C_64F);
  cufftDestroy(plan);
  require(result == CUFFT_SUCCESS, "cuFFT would not tell the tests the size of the work area.");
  return bytes;
}

}  // namespace

TEST_CASE("real images") {
  trial("CUDA_R_32F, 21x10", [] { transform<cufftComplex>(CUDA_R_32F, {21, 10}); });
  trial("CUDA_R_64F, 12x7", [] { transform<cufftDoubleComplex>(CUDA_R_64F, {12, 7}); });
  const Size size = drawn_size();
  trial(fmt::format("CUDA_R_32F, {}x{}", size.width, size.height),
        [&] { transform<cufftComplex>(CUDA_R_32F, size); });
}

TEST_CASE("complex images") {
  trial("CUDA_C_32F, 14x9", [] { transform<cufftComplex>(CUDA_C_32F, {14, 9}); });
  trial("CUDA_C_64F, 5x11", [] { transform<cufftDoubleComplex>(CUDA_C_64F, {5, 11}); });
  const Size size = drawn_size();
  trial(fmt::format("CUDA_C_64F, {}x{}", size.width, size.height),
        [&] { transform<cufftDoubleComplex>(CUDA_C_64F, size); });
}

TEST_CASE("the size of the work area") {
  for (const Size size : {Size{45, 28}, Size{131, 6}, drawn_size()}) {
    trial(fmt::format("CUDA_R_64F, {}x{}", size.width, size.height), [size] {
      const auto image =
          upload<double>({Holds::real_samples, {size.height, size.width}, channels}, 1);
      const std::size_t bytes = exercise::work_bytes_for(
          {image.data(), image.pitch_bytes(), size.width, size.height, channels, CUDA_R_64F});
      forbid_call("cufftXtMakePlanMany", "It would allocate the area that you are asking about.");
      require_call("cufftXtGetSizeMany", "Only cuFFT knows the size.");
      require_equal(bytes, true_work_bytes(size, image.pitch_bytes() / sizeof(double)), "The size",
                    "Ask with the arguments that the plan will have.");
    });
  }
}

TEST_CASE("a type that cuFFT cannot transform") {
  trial("CUDA_R_8U", [] {
    const auto image = DeviceImage<std::uint8_t>::pitched(test_image({8, 4}, 1));
    const auto spectra = DeviceArray<cufftComplex>::poisoned(20);
    const exercise::AnyPlanes bytes{image.data(), image.pitch_bytes(), 8, 4, 1, CUDA_R_8U};
    require_throws<std::invalid_argument>([&] { exercise::work_bytes_for(bytes); },
                                          "work_bytes_for should throw std::invalid_argument.");
    require_throws<std::invalid_argument>(
        [&] { exercise::transform_planes(bytes, spectra.data()); },
        "transform_planes should throw std::invalid_argument.");
  });
}

PICTURE_OF_PASS {
  const Signals planes = scene_signals(Scene::marbles, channels);
  const Signals bins(Holds::half_spectrum, planes.n, channels);
  const auto image = upload<double>(planes, 1);
  const auto spectra = DeviceArray<cufftDoubleComplex>::poisoned(bins.values.size());
  exercise::transform_planes(
      {image.data(), image.pitch_bytes(), planes.n[1], planes.n[0], channels, CUDA_R_64F},
      spectra.data());
  show_signals("an image of CUDA_R_64F", planes);
  show_signals("the half spectra of its planes", spectra.download(), bins);
}
