// Signals that lie inside a pitched image on the device. A test says where by pixel coordinates, so
// that it shares no strides or distances with an answer.
#pragma once

#include <cufft.h>

#include <cmath>
#include <dmem/d_data.hpp>
#include <harness/cuda.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>
#include <utility>

namespace many {

struct Pixel {
  int x;
  int y;  // counts on through all the channels
};

// Where value `index` of a signal lies.
using Place = std::function<Pixel(int signal, int index)>;

inline Pixel in_rows(int signal, int index) { return {index, signal}; }
inline Pixel in_columns(int signal, int index) { return {signal, index}; }

// As `extra_pitch_bytes`, it gives an output another pitch than its input.
constexpr std::size_t wider_pitch = 1024;

template <typename T>
class PitchedImage {
 public:
  // Holds `signals`, and poison in every other pixel. `size` has the rows of all the channels.
  PitchedImage(harness::Size size, const harness::Signals& signals, const Place& place,
               std::size_t extra_pitch_bytes = 0)
      : size_(size),
        device_(harness::DeviceImage<T>::pitched(arrange(signals, place), extra_pitch_bytes)) {}

  static PitchedImage poisoned(harness::Size size) { return {size, {}, in_rows, wider_pitch}; }

  dmem::D_data<T> view(int channels = 1) const {
    return {device_.data(), device_.pitch_bytes(), size_.width, size_.height / channels, channels};
  }

  long long pitch_elements() const {
    return static_cast<long long>(device_.pitch_bytes() / sizeof(T));
  }

  img::Image<double> magnitudes() const {
    const img::Image<T> image = device_.download();
    img::Image<double> result(image.width, image.height, 1);
    for (std::size_t i = 0; i < image.samples.size(); ++i) {
      result.samples[i] = std::hypot(image.samples[i].x, image.samples[i].y);
    }
    return result;
  }

  // Fails unless it holds `expected`, and poison in every other pixel.
  void require_holds(const harness::Signals& expected, const Place& place,
                     harness::SignalOptions options = {}) const {
    img::Image<T> image = device_.download();
    std::vector<T> found;
    for_each_value(expected, place, [&](Pixel pixel) {
      found.push_back(std::exchange(image.at(pixel.x, pixel.y), harness::poison<T>()));
    });
    options.picked_out = true;
    harness::require_signals(found, expected, options);

    const auto* bytes = reinterpret_cast<const unsigned char*>(image.data());
    for (std::size_t i = 0; i < image.size_bytes(); ++i) {
      if (bytes[i] == harness::poison_byte) continue;
      harness::fail(fmt::format("The pixel at x={} y={} should stay as it was, and has changed.",
                                i % image.row_bytes() / sizeof(T), i / image.row_bytes()));
    }
  }

 private:
  template <typename Visit>
  static void for_each_value(const harness::Signals& signals, const Place& place, Visit visit) {
    for (int signal = 0; signal < signals.batch; ++signal) {
      const auto length = static_cast<int>(signals.length());
      for (int index = 0; index < length; ++index) visit(place(signal, index));
    }
  }

  img::Image<T> arrange(const harness::Signals& signals, const Place& place) const {
    img::Image<T> image = harness::poisoned_image<T>(size_, 1);
    const std::vector<T> values = harness::elements<T>(signals);
    auto next = values.begin();
    for_each_value(signals, place, [&](Pixel pixel) { image.at(pixel.x, pixel.y) = *next++; });
    return image;
  }

  harness::Size size_;
  harness::DeviceImage<T> device_;
};

}  // namespace many
