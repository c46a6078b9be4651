// What the tests of dmem share.
#pragma once

#include <cmath>
#include <dmem/dmem.hpp>
#include <harness/catch.hpp>
#include <random>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include "kernels.hpp"

#ifdef CPU_DEVICE_RUNTIME
#include <cpu_device/inspect.hpp>
#endif

using dmem::D_mem;
using dmem::H_data;
using Bytes = std::vector<unsigned char>;

// On the CPU device, a case that has this fixture fails on any finding, leaks included.
class Checked {
 public:
#ifdef CPU_DEVICE_RUNTIME
  Checked() { cpu_device::begin_trial(); }
  ~Checked() {
    cpu_device::check_end_of_program();
    for (const auto& finding : cpu_device::findings()) {
      FAIL_CHECK(finding.place << ": " << finding.title << ": " << finding.detail);
    }
  }
#endif

  std::string path(const std::string& name) const { return folder_.path() / name; }

 private:
  sys::TempDir folder_;
};

template <typename Action>
void for_file_types(Action action) {
  for (const img::SampleType type : img::sample_types) {
    INFO(img::name_of(type));
    img::with_sample_type(type, action);
  }
}

template <typename Action>
void for_all_types(Action action) {
  for_file_types(action);
  action(float2{});
  action(double2{});
}

template <typename T>
Bytes bytes_of(const T* samples, std::size_t count = 1) {
  const auto* first = reinterpret_cast<const unsigned char*>(samples);
  return {first, first + count * sizeof(T)};
}

template <typename T>
Bytes host_bytes(const H_data<T>& image) {
  return bytes_of(image.ptr, image.size());
}

// By a copy of its own, so that d2h() is not the judge of h2d().
template <typename T>
Bytes device_bytes(const dmem::D_data<T>& image) {
  const std::size_t row_bytes = sizeof(T) * image.w;
  const std::size_t rows = static_cast<std::size_t>(image.h) * image.ch;
  Bytes bytes(row_bytes * rows);
  CUDA_CHECK(cudaMemcpy2D(bytes.data(), row_bytes, image.ptr, image.pitch, row_bytes, rows,
                          cudaMemcpyDeviceToHost));
  return bytes;
}

// Any bits but those of NaN, whose payload CSV does not keep.
template <typename T>
void randomize(H_data<T>& image, unsigned seed) {
  std::mt19937_64 random(seed);
  for (std::size_t i = 0; i < image.size(); ++i) {
    const std::uint64_t bits[] = {random(), random()};
    std::memcpy(image.ptr + i, bits, sizeof(T));
    if constexpr (std::is_floating_point_v<T>) {
      if (std::isnan(image.ptr[i])) image.ptr[i] = 0;
    }
  }
}

// Both sides hold the same random samples.
template <typename T>
D_mem<T> random_image(int w, int h, int ch, unsigned seed = 1) {
  D_mem<T> image;
  image.open_2d(w, h, ch);
  randomize(image.h_data, seed);
  image.h2d();
  return image;
}

template <typename T>
Bytes interleaved_bytes(const H_data<T>& image) {
  std::vector<T> samples;
  for (int y = 0; y < image.h; ++y) {
    for (int x = 0; x < image.w; ++x) {
      for (int c = 0; c < image.ch; ++c) samples.push_back(image.val(x, y, c));
    }
  }
  return bytes_of(samples.data(), samples.size());
}

template <typename Error, typename Action>
void check_refused(Action action, std::initializer_list<std::string> words) {
  std::string message = "nothing was thrown";
  try {
    action();
  } catch (const Error& error) {
    message = error.what();
  }
  for (const std::string& word : words) {
    INFO("'" << word << "' should be in: " << message);
    CHECK(sys::contains(message, word));
  }
}
