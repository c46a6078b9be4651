// What this chapter's tests share: frames in pinned memory.
#pragma once

#include <algorithm>
#include <cstring>
#include <harness/cuda.hpp>
#include <harness/picture.hpp>
#include <rgba_frames.hpp>
#include <vector>

namespace support {

// Half a MB: the least for which a copy takes the simulated card longer than queueing a frame does.
constexpr harness::Size timed_size{512, 256};

// No two are alike. One pattern is made, and rolled by another number of pixels for each.
inline std::vector<img::Image8> test_frames(harness::Size size, int count) {
  std::vector<img::Image8> frames(count, harness::test_image(size, 4));
  for (int i = 1; i < count; ++i) {
    auto& samples = frames[i].samples;
    const std::size_t pixels = samples.size() / 4;
    std::rotate(samples.begin(), samples.begin() + 4 * (i * (size.width + std::size_t{7}) % pixels),
                samples.end());
    samples[1] = static_cast<std::uint8_t>(195 + 61 * i);
  }
  return frames;
}

// A camera that moves to the right, by `step` pixels from each frame to the next.
inline std::vector<img::Image8> panning_frames(harness::Scene which, int count, int step) {
  constexpr harness::Size size{181, 121};
  const img::Image8 wide = harness::scene(which, 4, {size.width + (count - 1) * step, size.height});
  std::vector frames(count, img::Image8(size.width, size.height, 4));
  for (int i = 0; i < count; ++i) {
    for (int y = 0; y < size.height; ++y) {
      std::copy_n(&wide.at(i * step, y), frames[i].row_bytes(), &frames[i].at(0, y));
    }
  }
  return frames;
}

// Packed RGBA frames of one size, one after another.
class PinnedClip {
 public:
  explicit PinnedClip(const std::vector<img::Image8>& frames)
      : size_{frames[0].width, frames[0].height},
        pixels_(exercise::pinned_array<uchar4>(frames.size() * frame_pixels())) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
      std::memcpy(data(i), frames[i].data(), frames[i].size_bytes());
    }
  }

  static PinnedClip poisoned(harness::Size size, int count) {
    return PinnedClip(std::vector(count, harness::poisoned_image<std::uint8_t>(size, 4)));
  }

  uchar4* data(std::size_t frame = 0) const { return pixels_.get() + frame * frame_pixels(); }

  img::Image8 image(std::size_t frame = 0) const {
    img::Image8 image(size_.width, size_.height, 4);
    std::memcpy(image.data(), data(frame), image.size_bytes());
    return image;
  }

 private:
  std::size_t frame_pixels() const { return static_cast<std::size_t>(size_.width) * size_.height; }

  harness::Size size_;
  exercise::Owner<uchar4> pixels_;
};

inline exercise::Frame view_of(const harness::DeviceImage<std::uint8_t>& image,
                               harness::Size size) {
  return {reinterpret_cast<uchar4*>(image.data()), image.pitch_bytes(), size.width, size.height, 1};
}

inline void require_frame(int number, const img::Image8& actual, const img::Image8& expected,
                          const img::Image8& input) {
  harness::CompareOptions options;
  options.what = fmt::format("frame {}", number);
  harness::require_image(actual, expected, input, options);
}

// The CPU device does queued work at once, so an answer that returns too early has the right
// result there. On a GPU the result tells.
inline void require_nothing_queued() {
#ifdef WORKBOOK_CPU_DEVICE
  harness::require(!cpu_device::has_pending_work(),
                   "It returned with work still queued, so on a GPU the caller would read an "
                   "unfinished picture. Wait for every stream: destroying one does not wait.");
#endif
}

}  // namespace support
