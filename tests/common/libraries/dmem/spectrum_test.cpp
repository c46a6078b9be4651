// fftshift, pictures of spectra, frequencies and sizes.
#include <climits>

#include "fft_support.hpp"

namespace {

// Sends each element to its place, where the library fetches each from its place.
template <typename T>
std::vector<T> centred(const std::vector<T>& values, Size size, FftAxes axes) {
  const auto [w, h, ch] = size;
  std::vector<T> result(values.size());
  for (int i = 0; i < w * h * ch; ++i) {
    const int x = (i % w + w / 2) % w;
    const int y = (i / w % h + (axes == FftAxes::x ? 0 : h / 2)) % h;
    const int c = (i / w / h + (axes == FftAxes::xyc ? ch / 2 : 0)) % ch;
    result[(c * h + y) * w + x] = values[i];
  }
  return result;
}

template <typename T>
void check_shifts(Size size, FftAxes axes) {
  INFO(size.w << "x" << size.h << "x" << size.ch << ", rank " << static_cast<int>(axes) + 1);
  const auto image = random_image<T>(size.w, size.h, size.ch);
  const auto other = blank<T>(size);
  const auto moved = centred(samples_in(image.d_data), size, axes);
  const Bytes shifted = bytes_of(moved.data(), moved.size());
  dmem::fftshift(image, other.d_data, axes);
  CHECK(device_bytes(other.d_data) == shifted);
  dmem::fftshift(image, image, axes);
  CHECK(device_bytes(image.d_data) == shifted);
  dmem::ifftshift(image.d_data, other, axes);
  CHECK(device_bytes(other.d_data) == host_bytes(image.h_data));
  dmem::ifftshift(image, image, axes);
  CHECK(device_bytes(image.d_data) == host_bytes(image.h_data));
}

// The spectrum is the DFT's too, and half of it if T is real. The truth is the whole.
template <typename T>
void check_pictures(Size size, FftAxes axes) {
  INFO(size.w << "x" << size.h << "x" << size.ch << ", rank " << static_cast<int>(axes) + 1);
  const Signals input = noise<T>(size, axes);
  const auto logs = blank<float>(size);
  const auto spectrum = dmem::spectrum_for(blank<T>(size));
  put(harness::elements<ComplexOf<T>>(spectrum_of(input)), spectrum.d_data);
  Signals expected = forward_dft(input);
  expected.values = centred(expected.values, size, axes);
  long double peak = 0;
  for (auto& value : expected.values) {
    value = std::log1p(std::abs(value));
    peak = std::max(peak, value.real());
  }
  dmem::log_magnitude(spectrum, logs, axes);
  check_near(logs.d_data, expected);

  const auto picture = dmem::spectrum_picture(spectrum, size.w, axes);
  const Bytes grey = host_bytes(picture.h_data);
  REQUIRE(grey.size() == expected.values.size());
  CHECK(grey == device_bytes(picture.d_data));
  long double worst = 0;
  for (std::size_t i = 0; i < grey.size(); ++i) {
    worst = std::max(worst, std::abs(grey[i] - 255 * expected.values[i].real() / peak));
  }
  CHECK(worst < 0.501);
}

constexpr Size shift_sizes[] = {{5, 7, 3}, {6, 4, 2}, {67, 34, 3}, {1, 1, 1}, {2, 1, 5}};

}  // namespace

TEST_CASE_METHOD(Checked, "fftshift centres at odd and even sizes, and ifftshift undoes it") {
  const auto row = blank<int>({5, 1, 1});
  put({0, 1, 2, -2, -1}, row.d_data);
  dmem::fftshift(row, row);
  CHECK(samples_in(row.d_data) == std::vector{-2, -1, 0, 1, 2});

  for (const FftAxes axes : {FftAxes::x, FftAxes::xy, FftAxes::xyc}) {
    for (const Size size : shift_sizes) check_shifts<float2>(size, axes);
  }
  check_shifts<std::uint8_t>({5, 7, 3}, FftAxes::xy);
  check_shifts<std::int16_t>({5, 7, 3}, FftAxes::xy);
  check_shifts<float>({5, 7, 3}, FftAxes::xy);
  check_shifts<double2>({5, 7, 3}, FftAxes::xy);
}

TEST_CASE_METHOD(Checked, "pictures of full and half spectra show the whole, centred") {
  for (const FftAxes axes : {FftAxes::x, FftAxes::xy, FftAxes::xyc}) {
    for (const Size size : shift_sizes) check_pictures<float>(size, axes);
    for_fft_types([&](auto sample) { check_pictures<decltype(sample)>({7, 6, 3}, axes); });
  }
}

TEST_CASE_METHOD(Checked, "zeros, infinity and NaN do not spoil a picture") {
  const auto spectrum = blank<float2>({4, 1, 1});
  put({{0, 0}, {0, 0}, {0, 0}, {0, 0}}, spectrum.d_data);
  CHECK(host_bytes(dmem::spectrum_picture(spectrum, 4).h_data) == Bytes{0, 0, 0, 0});
  put({{0, 7}, {1, 0}, {INFINITY, 0}, {NAN, 0}}, spectrum.d_data);
  CHECK(host_bytes(dmem::spectrum_picture(spectrum, 4).h_data) == Bytes{255, 0, 255, 85});
}

TEST_CASE_METHOD(Checked, "shifts and logarithms follow a transform on its stream") {
  const Size size{15, 7, 3};
  const auto image = image_of<float>(noise<float>(size), size);
  const auto spectrum = dmem::spectrum_for(image);
  const auto logs = blank<float>(size);
  const auto shifted = blank<float>(size);
  const auto stream = new_stream();
  FftPlan plan(image, spectrum);
  plan.forward(image, spectrum, stream.get());
  dmem::log_magnitude(spectrum, logs, FftAxes::xy, stream.get());
  dmem::ifftshift(logs, shifted, FftAxes::xy, stream.get());
  dmem::fftshift(shifted, shifted, FftAxes::xy, stream.get());
  dmem::spectrum_picture(spectrum, size.w);  // which waits for every stream
  const auto again = blank<float>(size);
  dmem::log_magnitude(spectrum, again);
  CHECK(samples_in(shifted.d_data) == samples_in(again.d_data));
}

TEST_CASE_METHOD(Checked, "shifts and pictures refuse other shapes and overlapping images") {
  using std::invalid_argument;
  const auto spectrum = blank<float2>({8, 7, 1});
  check_refused<invalid_argument>(
      [&] {
        dmem::fftshift(spectrum, blank<float2>({7, 8, 1}));
      },
      {"fftshift", "8x7x1", "7x8x1"});
  check_refused<std::logic_error>([&] { dmem::ifftshift(spectrum, D_mem<float2>()); },
                                  {"ifftshift", "not open"});
  const D_data<float2> upper{spectrum.d_data.row(0), spectrum.d_data.pitch, 8, 6, 1};
  const D_data<float2> lower{spectrum.d_data.row(1), spectrum.d_data.pitch, 8, 6, 1};
  check_refused<invalid_argument>([&] { dmem::fftshift(upper, lower); }, {"overlap"});
  check_refused<invalid_argument>(
      [&] { dmem::log_magnitude(spectrum, dmem::real_view(spectrum, 15)); }, {"overlap"});
  check_refused<invalid_argument>(
      [&] {
        dmem::log_magnitude(spectrum, blank<float>({16, 7, 1}));
      },
      {"16x7x1 or 9x7x1", "this one is 8x7x1"});
  check_refused<invalid_argument>([&] { dmem::spectrum_picture(spectrum, 13); },
                                  {"13x7x1 or 7x7x1", "this one is 8x7x1"});
}

TEST_CASE("fft_frequency is negative from the middle on") {
  for (int n = 1; n < 10; ++n) {
    for (int frequency = -(n / 2); frequency <= (n - 1) / 2; ++frequency) {
      CHECK(dmem::fft_frequency((frequency + n) % n, n) == frequency);
    }
  }
}

TEST_CASE("fft_fast_size finds the next size with no prime factor above 7") {
  int next = 0;
  for (int n = 4200; n >= 1; --n) {
    int rest = n;
    for (const int prime : {2, 3, 5, 7}) {
      while (rest % prime == 0) rest /= prime;
    }
    if (rest == 1) next = n;
    REQUIRE(dmem::fft_fast_size(n) == next);
  }
  check_refused<std::invalid_argument>([] { dmem::fft_fast_size(0); }, {"0 is not a size"});
  check_refused<std::invalid_argument>([] { dmem::fft_fast_size(INT_MAX); }, {"fits an int"});
}
