// What FftPlan refuses, and what is left when a call fails.
#include <functional>

#include "fft_support.hpp"

using std::invalid_argument;

TEST_CASE_METHOD(Checked, "a spectrum of the wrong shape makes no plan") {
  const auto real = blank<float>({15, 7, 3});
  const auto full = blank<float2>({15, 7, 3});
  const auto half = blank<float2>({8, 7, 3});
  check_refused<invalid_argument>([&] { FftPlan(real, full).close(); },
                                  {"real image of 15x7x3 is 8x7x3", "this one is 15x7x3"});
  check_refused<invalid_argument>([&] { FftPlan(full, half).close(); },
                                  {"complex image of 15x7x3", "this one is 8x7x3"});
  check_refused<std::logic_error>([&] { FftPlan(D_mem<float>(), half).close(); }, {"not open"});
  check_refused<std::logic_error>([] { dmem::spectrum_for(D_mem<float>()); }, {"spectrum_for"});
  for (const int w : {13, 16, 0}) {
    check_refused<invalid_argument>([&] { dmem::real_view(half, w); },
                                    {"8x7x3", std::to_string(w) + " wide"});
  }
  for (const std::size_t pitch : {std::size_t{56}, std::size_t{62}, SIZE_MAX - 3}) {
    const D_data<float> view{real.d_data.ptr, pitch, 15, 7, 3};
    check_refused<invalid_argument>([&] { FftPlan(view, half).close(); },
                                    {"pitch of " + std::to_string(pitch), "a row has 60"});
  }
}

TEST_CASE_METHOD(Checked, "another image is refused by naming both, and the plan still works") {
  const Size size{15, 7, 3};
  const Signals input = noise<float>(size);
  const auto image = image_of<float>(input, size);
  const auto spectrum = dmem::spectrum_for(image);
  FftPlan plan(image, spectrum);

  // 14 and 15 have the same spectrum, so only the plan can tell.
  check_refused<invalid_argument>(
      [&] {
        plan.inverse(spectrum, blank<float>({14, 7, 3}));
      },
      {"inverse: ", "an image of 15x7x3", "this one is 14x7x3"});
  check_refused<invalid_argument>(
      [&] {
        plan.forward(image, blank<float2>({8, 3, 7}));
      },
      {"forward: ", "a spectrum of 8x7x3", "this one is 8x3x7"});
  D_data<float> view = image.d_data;
  view.pitch = 64;
  check_refused<invalid_argument>(
      [&] { plan.forward(view, spectrum); },
      {"pitch of " + std::to_string(image.d_data.pitch) + " bytes", "pitch of 64 bytes"});
  view = image.d_data;
  ++view.ptr;
  check_refused<invalid_argument>([&] { plan.forward(view, spectrum); }, {"multiples of 8"});
  view.ptr = dmem::real_view(spectrum, 15).row(1);
  check_refused<invalid_argument>([&] { plan.forward(view, spectrum); }, {"overlap"});
  check_refused<std::logic_error>([&] { plan.forward(D_mem<float>(), spectrum); }, {"not open"});
  check_refused<invalid_argument>([&] { plan = FftPlan(image, blank<float2>(size)); }, {"8x7x3"});

  plan.forward(image, spectrum);
  check_near(spectrum.d_data, spectrum_of(input));
}

#ifdef CPU_DEVICE_RUNTIME
namespace {

// Makes each call fail in turn, runs `afterwards` each time, and returns how many there were.
int fail_each_fft_call(const std::function<void()>& operation,
                       const std::function<void()>& afterwards) {
  int failures = 0;
  for (const std::string function :
       {"cufftCreate", "cufftSetAutoAllocation", "cufftMakePlanMany64", "cufftSetStream",
        "cufftSetWorkArea", "cufftExecR2C", "cufftExecC2R", "cudaMalloc", "cudaMemset", "<<<>>>",
        "cudaDeviceSynchronize"}) {
    for (int nth = 1;; ++nth) {
      INFO("call " << nth << " of " << function);
      static_assert(int{CUFFT_ALLOC_FAILED} == int{cudaErrorMemoryAllocation});
      const int calls_before = cpu_device::calls(function);
      cpu_device::fail_call(function, nth, CUFFT_ALLOC_FAILED);
      try {
        operation();
        CHECK(cpu_device::calls(function) - calls_before < nth);  // else the error was swallowed
        cpu_device::fail_call(function, 0, 0);
        break;
      } catch (const dmem::CufftError& error) {
        CHECK(error.code() == CUFFT_ALLOC_FAILED);
        CHECK(sys::contains(error.what(), function));
      } catch (const dmem::CudaError& error) {
        CHECK(error.code() == cudaErrorMemoryAllocation);
      }
      ++failures;
      afterwards();
    }
  }
  return failures;
}

}  // namespace

TEST_CASE_METHOD(Checked, "a failed call leaks nothing, and leaves a plan that works") {
  const Size size{131, 3, 2};
  const Signals input = noise<float>(size);
  const Signals expected = spectrum_of(input);
  const auto image = image_of<float>(input, size);
  const auto back = blank<float>(size);
  const auto spectrum = dmem::spectrum_for(image);
  FftPlan plan(image, spectrum);
  const auto still_works = [&] {
    plan.forward(image, spectrum);
    plan.inverse(spectrum, back);
    check_near(back.d_data, input);
    plan.forward(image, spectrum);
    check_near(spectrum.d_data, expected);
  };
  const auto round_trip = [&] {
    plan = FftPlan(image, spectrum);
    plan.forward(image, spectrum);
    plan.inverse(spectrum, back);
  };
  CHECK(fail_each_fft_call(round_trip, still_works) == 14);
  still_works();
  CHECK(fail_each_fft_call([&] { dmem::spectrum_picture(spectrum, size.w); }, still_works) == 5);
}
#endif
