// Planar images for tests. References and comparisons stay interleaved, as img::Image is.
#pragma once

#include <dmem/d_data.hpp>
#include <harness/cuda.hpp>

namespace harness {

// One channel, `channels` times as high.
template <typename T>
img::Image<T> stacked(const img::Image<T>& image) {
  img::Image<T> stack(image.width, image.height * image.channels, 1);
  for (int row = 0; row < stack.height; ++row) {
    for (int x = 0; x < stack.width; ++x) {
      stack.at(x, row) = image.at(x, row % image.height, row / image.height);
    }
  }
  return stack;
}

template <typename T>
img::Image<T> unstacked(const img::Image<T>& stack, int channels) {
  img::Image<T> image(stack.width, stack.height / channels, channels);
  for (int row = 0; row < stack.height; ++row) {
    for (int x = 0; x < stack.width; ++x) {
      image.at(x, row % image.height, row / image.height) = stack.at(x, row);
    }
  }
  return image;
}

template <typename T>
class DevicePlanes {
 public:
  explicit DevicePlanes(const img::Image<T>& image, std::size_t extra_pitch_bytes = 0)
      : stack_(DeviceImage<T>::pitched(stacked(image), extra_pitch_bytes)),
        view_{stack_.data(), stack_.pitch_bytes(), image.width, image.height, image.channels} {}

  const dmem::D_data<T>& view() const { return view_; }
  img::Image<T> download() const { return unstacked(stack_.download(), view_.ch); }

 private:
  DeviceImage<T> stack_;
  dmem::D_data<T> view_;
};

// Adds `advice` to the failure of `body`, if it fails or throws.
inline void with_advice(const std::string& advice, const std::function<void()>& body) {
  try {
    body();
  } catch (Failure& failure) {
    if (failure.message.back() != '\n') failure.message += '\n';
    failure.message += advice;
    throw;
  } catch (const std::exception&) {
    fail_at_end(advice);
    throw;
  }
}

}  // namespace harness
