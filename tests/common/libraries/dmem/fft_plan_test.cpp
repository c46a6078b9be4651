// FftPlan's results.
#include "fft_support.hpp"

namespace {

template <typename Plan>
constexpr bool only_moves =
    !std::is_copy_constructible_v<Plan> && !std::is_copy_assignable_v<Plan> &&
    std::is_nothrow_move_constructible_v<Plan> && std::is_nothrow_move_assignable_v<Plan>;
static_assert(only_moves<FftPlan<float>> && only_moves<dmem::FftPlanMany<double2>>);
static_assert(std::is_constructible_v<FftPlan<float>, D_mem<float>&, D_data<float2>>);
static_assert(!std::is_constructible_v<FftPlan<float>, D_mem<float>&, D_mem<double2>&>);
static_assert(!std::is_constructible_v<FftPlan<float>, D_mem<float2>&, D_mem<float>&>);

template <typename T>
void check_out_of_place(Size size, FftAxes axes) {
  INFO(size.w << "x" << size.h << "x" << size.ch << ", rank " << static_cast<int>(axes) + 1);
  const Signals input = noise<T>(size, axes);
  const auto image = image_of<T>(input, size);
  const Bytes before = device_bytes(image.d_data);
  const auto spectrum = dmem::spectrum_for(image);
  FftPlan plan(image, spectrum, axes);
  CHECK(plan.points() == static_cast<long long>(input.points()));

  plan.forward(image, spectrum);
  check_near(spectrum.d_data, spectrum_of(input));
  CHECK(device_bytes(image.d_data) == before);

  const auto back = blank<T>(size);
  plan.inverse(spectrum, back);
  check_near(back.d_data, input);

  put(harness::elements<ComplexOf<T>>(spectrum_of(input)), spectrum.d_data);
  plan.inverse_unscaled(spectrum, back);
  check_near(back.d_data, scaled(input, input.points()));
  if constexpr (!std::is_floating_point_v<T>) check_near(spectrum.d_data, spectrum_of(input));
}

template <typename T>
void check_in_place(Size size, FftAxes axes) {
  INFO(size.w << "x" << size.h << "x" << size.ch << ", rank " << static_cast<int>(axes) + 1);
  constexpr bool is_real = std::is_floating_point_v<T>;
  const auto spectrum = blank<ComplexOf<T>>({is_real ? size.w / 2 + 1 : size.w, size.h, size.ch});
  D_data<T> image;
  if constexpr (is_real) {
    image = dmem::real_view(spectrum, size.w);
  } else {
    image = spectrum.d_data;
  }
  const Signals input = noise<T>(size, axes);
  put(harness::elements<T>(input), image);
  FftPlan plan(image, spectrum, axes);
  plan.forward(image, spectrum);
  check_near(spectrum.d_data, spectrum_of(input));
  plan.inverse(spectrum, image);
  check_near(image, input);
}

}  // namespace

// At 128 floats a row fills its pitch, and its spectrum needs the next larger one.
TEST_CASE_METHOD(Checked, "every type agrees with the DFT along all axes, in place and out") {
  for_fft_types([](auto sample) {
    for (const FftAxes axes : {FftAxes::x, FftAxes::xy, FftAxes::xyc}) {
      for (const Size size : {Size{15, 7, 3}, Size{128, 5, 2}}) {
        check_out_of_place<decltype(sample)>(size, axes);
        check_in_place<decltype(sample)>(size, axes);
      }
    }
  });
}

TEST_CASE_METHOD(Checked, "large primes, and sides of 1 and 2, are transformed too") {
  for (const Size size :
       {Size{131, 37, 2}, Size{1, 1, 1}, Size{1, 7, 2}, Size{2, 7, 1}, Size{15, 1, 3}}) {
    for (const FftAxes axes : {FftAxes::xy, FftAxes::xyc}) {
      check_out_of_place<float>(size, axes);
      check_in_place<float>(size, axes);
      check_out_of_place<float2>(size, axes);
    }
  }
}

// The canvas has a larger pitch than the spectrum, so even complex samples need two cuFFT plans.
TEST_CASE_METHOD(Checked, "a window of an image is transformed, and its surroundings are kept") {
  for_fft_types([](auto sample) {
    using T = decltype(sample);
    const Size whole{140, 12, 1};
    const Size size{15, 7, 1};
    const auto canvas = image_of<T>(noise<T>(whole, FftAxes::xy, 2), whole);
    const D_data<T> window{canvas.d_data.row(3) + 6, canvas.d_data.pitch, size.w, size.h, 1};
    const Signals input = noise<T>(size);
    put(harness::elements<T>(input), window);
    const Bytes before = device_bytes(canvas.d_data);

    const auto spectrum = dmem::spectrum_for(window);
    FftPlan plan(window, spectrum);
    plan.forward(window, spectrum);
    check_near(spectrum.d_data, spectrum_of(input));
    plan.inverse(spectrum, window);
    check_near(window, input);
    put(harness::elements<T>(input), window);
    const bool surroundings_are_kept = device_bytes(canvas.d_data) == before;
    CHECK(surroundings_are_kept);
  });
}

TEST_CASE_METHOD(Checked, "one plan takes a complex image both ways, along rows of any length") {
  const Size size{2310, 1, 2};
  const Signals input = noise<float2>(size, FftAxes::x);
  const auto image = image_of<float2>(input, size);
  FftPlan plan(image, image, FftAxes::x);
  plan.forward(image, image);
  plan.inverse(image, image);
  check_near(image.d_data, input);
#ifdef CPU_DEVICE_RUNTIME
  CHECK(cpu_device::counts().plans == 1);
#endif
}

TEST_CASE_METHOD(Checked, "all channels take one transform, on the stream, with no copy or wait") {
  const Size size{15, 7, 3};
  const Signals input = noise<float>(size);
  const auto image = image_of<float>(input, size);
  const auto back = blank<float>(size);
  const auto spectrum = dmem::spectrum_for(image);
  FftPlan plan(image, spectrum);
  auto stream = new_stream();
#ifdef CPU_DEVICE_RUNTIME
  const auto before = cpu_device::Counts(cpu_device::counts());  // a copy
#endif
  plan.forward(image, spectrum, stream.get());
  plan.inverse(spectrum, back, stream.get());
#ifdef CPU_DEVICE_RUNTIME
  const cpu_device::Counts& after = cpu_device::counts();
  CHECK(cpu_device::has_pending_work());
  CHECK(after.transforms.size() == 2);
  CHECK(after.launches.size() == 1);
  CHECK(after.copies == before.copies);
  CHECK(after.allocations == before.allocations);
  REQUIRE(after.work.size() == before.work.size() + 3);
  for (auto i = before.work.size(); i < after.work.size(); ++i) CHECK(after.work[i].stream != 0);
#endif
  CUDA_CHECK(cudaStreamSynchronize(stream.get()));
  check_near(back.d_data, input);

  stream.reset();  // the plan must not remember it
  plan.forward(image, spectrum);
  check_near(spectrum.d_data, spectrum_of(input));
}

TEST_CASE_METHOD(Checked, "a plan that was moved works, and the one it came from is closed") {
  const Size size{15, 7, 3};
  const Signals input = noise<float>(size);
  const auto image = image_of<float>(input, size);
  const auto spectrum = dmem::spectrum_for(image);
  FftPlan first(image, spectrum);
  FftPlan second(image, spectrum, FftAxes::x);
  second = FftPlan<float>(std::move(first));
  FftPlan<float>& same = second;
  second = std::move(same);
  second.forward(image, spectrum);
  check_near(spectrum.d_data, spectrum_of(input));

  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  CHECK_FALSE(first.is_open());
  second.close();
  check_refused<std::logic_error>([&] { second.forward(image, spectrum); },
                                  {"forward: the FFT plan is not open"});
  check_refused<std::logic_error>([] { FftPlan<float>().points(); }, {"points", "not open"});
}

// A large prime, so that cuFFT needs a work area.
TEST_CASE_METHOD(Checked, "two plans share a work area of the caller's") {
  const Size size{131, 37, 2};
  const Signals input = noise<float>(size);
  const auto image = image_of<float>(input, size);
  const auto spectrum = dmem::spectrum_for(image);
  FftPlan there(image, spectrum, FftAxes::xy, {dmem::FftDirections::forward, false});
  FftPlan back(image, spectrum, FftAxes::xy, {dmem::FftDirections::inverse});
  REQUIRE(there.work_bytes() > 0);
  const std::size_t bytes = std::max(there.work_bytes(), back.work_bytes());
  const auto area = blank<char>({static_cast<int>(bytes), 1, 1});
  char* const start = area.d_data.ptr;

  check_refused<std::invalid_argument>([&] { there.use_work_area(start, 0); },
                                       {std::to_string(there.work_bytes()), "given 0"});
  check_refused<std::invalid_argument>([&] { there.use_work_area(start + 8, bytes); }, {"256"});
  check_refused<std::invalid_argument>([&] { there.use_work_area(nullptr, bytes); }, {"null"});
  check_refused<std::logic_error>([&] { there.forward(image, spectrum); }, {"use_work_area"});
  there.use_work_area(start, bytes);
  back.use_work_area(start, bytes);
  check_refused<std::logic_error>([&] { there.inverse(spectrum, image); }, {"forward only"});
  check_refused<std::logic_error>([&] { back.forward(image, spectrum); }, {"inverse only"});

  there.forward(image, spectrum);
  check_near(spectrum.d_data, spectrum_of(input));
  back.inverse(spectrum, image);
  check_near(image.d_data, input);
#ifdef CPU_DEVICE_RUNTIME
  CHECK(cpu_device::counts().plans == 2);
  for (const auto& transform : cpu_device::counts().transforms) CHECK(transform.work_area == start);
#endif
}
