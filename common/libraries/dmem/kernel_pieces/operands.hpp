// From an image of any of the three sample types to a kernel's arguments.
#pragma once

#include <dmem/any_image.hpp>
#include <dmem/cuda_check.hpp>
#include <dmem/detail/samples.hpp>
#include <dmem/detail/share.hpp>

namespace dmem::detail {

// Calls action(sample) with the image's sample type.
template <typename Action>
void with_sample_type(const Planes& image, Action action) {
  if (image.sample_bytes == 1) return action(std::uint8_t{});
  if (image.sample_bytes == 2) return action(std::uint16_t{});
  action(float{});
}

// Calls action(constant) with the one of `Values` that `value` equals, and says if there was one.
template <int... Values, typename Action>
bool with_constant(int value, Action action) {
  return ((value == Values && (action(std::integral_constant<int, Values>{}), true)) || ...);
}

void require_same_type(const Planes& from, const Planes& to, const char* function);

// For operations that read around each pixel: one shape, and no sample in common.
void require_filter_pair(const Planes& from, const Planes& to, const char* function);

// `what` is the name of the value for the message.
void require_range(long long value, long long lowest, long long highest, const char* what,
                   const char* function);

int multiprocessors();

// An output whose sample type is chosen while the kernel runs, which costs one branch for each
// store and saves compiling the kernel three times.
class AnyOutput {
 public:
  explicit AnyOutput(const Planes& planes)
      : w(planes.shape.w),
        h(planes.shape.h),
        is_aligned(has_aligned_rows(planes)),
        bytes_(view_as<std::uint8_t>(planes)),
        sample_bytes_(static_cast<int>(planes.sample_bytes)) {}

  template <int N, int Step>
  __device__ void store(const Share<N, Step>& share, int y, int c, const float (&values)[N]) const {
    if (sample_bytes_ == 4) return store_as<float>(share, y, c, values);
    if (sample_bytes_ == 2) return store_as<std::uint16_t>(share, y, c, values);
    store_as<std::uint8_t>(share, y, c, values);
  }

  __device__ void store(int x, int y, int c, float value) const {
    if (sample_bytes_ == 4) {
      row<float>(y, c)[x] = value;
    } else if (sample_bytes_ == 2) {
      row<std::uint16_t>(y, c)[x] = saturate<std::uint16_t>(value);
    } else {
      row<std::uint8_t>(y, c)[x] = saturate<std::uint8_t>(value);
    }
  }

  int w;
  int h;
  bool is_aligned;

 private:
  template <typename T>
  __device__ T* row(int y, int c) const {
    return reinterpret_cast<T*>(bytes_.row(y, c));
  }

  template <typename T, int N, int Step>
  __device__ void store_as(const Share<N, Step>& share, int y, int c,
                           const float (&values)[N]) const {
    Run<T, N> run{};
#pragma unroll
    for (int i = 0; i < N; ++i) run.set(i, saturate_in_word<T>(values[i]));
    share.store(row<T>(y, c), run);
  }

  D_data<std::uint8_t> bytes_;
  int sample_bytes_;
};

}  // namespace dmem::detail
