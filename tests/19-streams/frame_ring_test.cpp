#include <deque>
#include <harness/launch_checks.hpp>
#include <harness/overlap.hpp>

#include "support.hpp"

namespace exercise {
void show_motion(int width, int height, const std::function<const uchar4*()>& capture,
                 const std::function<uchar4*()>& screen);
}

using namespace harness;

namespace {

constexpr std::size_t most_frames_behind = 8;

img::Image8 motion(img::Image8 frame, const img::Image8& previous) {
  for (std::size_t i = 0; i < frame.samples.size(); ++i) {
    if (i % 4 != 3) frame.samples[i] = std::abs(frame.samples[i] - previous.samples[i]);
  }
  return frame;
}

struct Screening {
  std::vector<img::Image8> shown;
  std::size_t most_behind;  // the most frames that were ever between the camera and the screen
};

// Plays the camera and the screen.
Screening play(Size size, const std::vector<img::Image8>& inputs) {
  img::Image8 camera(size.width, size.height, 4);
  std::deque<img::Image8> shown;
  std::size_t captured = 0;
  std::size_t most_behind = 0;
  const auto capture = [&]() -> const uchar4* {
    if (captured == inputs.size()) return nullptr;
    camera = inputs[captured++];
    return reinterpret_cast<const uchar4*>(camera.data());
  };
  const auto screen = [&] {
    most_behind = std::max(most_behind, captured - shown.size());
    shown.push_back(poisoned_image<std::uint8_t>(size, 4));
    return reinterpret_cast<uchar4*>(shown.back().data());
  };
  exercise::show_motion(size.width, size.height, capture, screen);
  return {{shown.begin(), shown.end()}, most_behind};
}

// Returns the most frames that were behind.
std::size_t film(Size size, int frames) {
  const std::vector<img::Image8> inputs = support::test_frames(size, frames);
  const auto [shown, most_behind] = play(size, inputs);

  require_equal(shown.size(), inputs.size(), "The number of frames shown",
                "When the camera stops, show those that are still in the ring, and no others.");
  const img::Image8 zeros(size.width, size.height, 4);
  for (int i = 0; i < frames; ++i) {
    support::require_frame(i, shown[i], motion(inputs[i], i == 0 ? zeros : inputs[i - 1]),
                           inputs[i]);
  }
  return most_behind;
}

}  // namespace

TEST_CASE("every frame, in order") {
  trial("19 frames", [] { film(typical_size, 19); });
  const int frames = drawn_int("frames", 10, 18);
  trial(fmt::format("{} smaller frames", frames), [&] { film(drawn_size(), frames); });
  require_kernel_does_the_work([] { film({130, 3}, 9); });
#ifdef WORKBOOK_CPU_DEVICE
  require_sound_launches([](Size size) { film(size, 1); });
#endif
}

TEST_CASE("videos shorter than the ring") {
  for (const int frames : {0, 1, 2}) {
    trial(fmt::format("a length of {}", frames), [&] { film({5, 3}, frames); });
  }
}

TEST_CASE("a fixed amount of memory") {
  trial("", [] {
    const std::size_t behind = film({5, 3}, 20);
    require(behind <= most_frames_behind,
            fmt::format("{} frames were captured and not yet shown, and the most allowed is {}. "
                        "A frame counts from the call of capture(), even before it has a slot. "
                        "Show the oldest frame before that call, or use fewer slots.",
                        behind, most_frames_behind));
#ifdef WORKBOOK_CPU_DEVICE
    const std::size_t for_20 = cpu_device::counts().allocations;
    film({5, 3}, 40);
    const std::size_t for_40 = cpu_device::counts().allocations - for_20;
    require(for_40 <= for_20,
            fmt::format("20 frames take {} allocations, and 40 take {}. Allocate the slots before "
                        "the loop, and use them in turn.",
                        for_20, for_40));
#endif
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("overlapping the frames") {
  // Long enough that even the deepest ring spends most of its time full.
  trial("", [] { require_overlap(20, "frame", [] { film(support::timed_size, 20); }); });
}
#endif

PICTURE_OF_PASS {
  const std::vector<img::Image8> video = support::panning_frames(Scene::balloons, 3, 3);
  show("the video", video);
  show("what changed in each frame", play({video[0].width, video[0].height}, video).shown);
}
