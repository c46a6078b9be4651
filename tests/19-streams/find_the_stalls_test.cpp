#include <algorithm>
#include <harness/launch_checks.hpp>
#include <harness/overlap.hpp>
#include <harness/two_way.hpp>

#include "support.hpp"

namespace exercise {
std::vector<int> mirror_clip(const uchar4* clip, uchar4* mirrored, int width, int height,
                             int frames);
}

using namespace harness;

namespace {

img::Image8 mirrored(const img::Image8& image) {
  img::Image8 result = image;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::memcpy(&result.at(x, y), &image.at(image.width - 1 - x, y), 4);
    }
  }
  return result;
}

int bright_pixels(const img::Image8& image) {
  int count = 0;
  for (std::size_t i = 1; i < image.samples.size(); i += 4) count += image.samples[i] >= 192;
  return count;
}

void mirror(Size size, int frames) {
  std::vector<img::Image8> inputs = support::test_frames(size, frames);
  inputs[0].at(1, 0, 1) = 192;  // only just bright
  const support::PinnedClip clip(inputs);
  const auto results = support::PinnedClip::poisoned(size, frames);
  const std::vector<int> counts =
      exercise::mirror_clip(clip.data(), results.data(), size.width, size.height, frames);
  require_equal(counts.size(), inputs.size(), "The number of counts");
  for (int i = 0; i < frames; ++i) {
    support::require_frame(i, results.image(i), mirrored(inputs[i]), inputs[i]);
    require_equal(counts[i], bright_pixels(inputs[i]), fmt::format("The count of frame {}", i),
                  "Is the counter cleared before each frame's kernel? A pixel is bright from a "
                  "green of 192 up.");
  }
}

}  // namespace

TEST_CASE("the frames and their counts") {
  trial("7 frames", [] { mirror(typical_size, 7); });
  const int frames = drawn_int("frames", 2, 6);
  trial(fmt::format("{} smaller frames", frames), [&] { mirror(drawn_size(), frames); });
  require_kernel_does_the_work([] { mirror({130, 3}, 1); });
#ifdef WORKBOOK_CPU_DEVICE
  require_sound_launches([](Size size) { mirror(size, 1); });
#endif
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("overlapping the frames") {
  trial("", [] { require_overlap(8, "frame", [] { mirror(support::timed_size, 8); }); });
}

TEST_CASE("keeping out of the default stream") {
  trial("", [] {
    constexpr int frames = 8;
    mirror({5, 3}, frames);
    const auto& work = cpu_device::counts().work;
    const auto steps =
        std::count_if(work.begin(), work.end(), [](const auto& span) { return span.stream == 0; });
    if (steps < frames) return;
    fail_as_slow(
        fmt::format("{} frames put {} steps in the default stream, where each holds up every "
                    "blocking stream. Does each copy, memset and launch name a stream?",
                    frames, steps));
  });
}
#else
TEST_CASE("the time") {
  constexpr int frames = 32;
  constexpr Size size{1920, 1080};
  report_round_trip("32 frames of 1920x1080, with the allocations",
                    sizeof(uchar4) * size.width * size.height * frames,
                    [&](const void* src, void* dst, void* /*device*/) {
                      exercise::mirror_clip(static_cast<const uchar4*>(src),
                                            static_cast<uchar4*>(dst), size.width, size.height,
                                            frames);
                    });
}
#endif

PICTURE_OF_PASS {
  const std::vector<img::Image8> before = support::panning_frames(Scene::lighthouse, 3, 25);
  const support::PinnedClip clip(before);
  const auto results = support::PinnedClip::poisoned({before[0].width, before[0].height}, 3);
  const std::vector<int> counts =
      exercise::mirror_clip(clip.data(), results.data(), before[0].width, before[0].height, 3);
  show("the clip", before);
  show(fmt::format("mirrored, with {}, {} and {} bright pixels", counts.at(0), counts.at(1),
                   counts.at(2)),
       std::vector{results.image(0), results.image(1), results.image(2)});
}
