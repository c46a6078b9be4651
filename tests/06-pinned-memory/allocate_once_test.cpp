#include <cstring>
#include <frame_size.hpp>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <stdexcept>

#include "support.hpp"

namespace exercise {
void negate_frames(const std::vector<FrameSize>& sizes,
                   const std::function<void(std::uint8_t* frame)>& capture,
                   const std::function<void(const std::uint8_t* frame)>& show);
}

using namespace harness;
using Sizes = std::vector<exercise::FrameSize>;

namespace {

const Sizes alike(6, {typical_size.width, typical_size.height});

// The widest, the tallest and the largest are three frames, and none is the first or the last.
Sizes unalike() {
  return {{13, 7},
          {random_int(601, 700), 3},
          {1, 1},
          {5, random_int(201, 250)},
          {random_int(90, 110), random_int(55, 70)},
          {32, 8}};
}

void require_room(const std::uint8_t* frame, const img::Image8& image) {
  require(support::is_pinned(frame), "The frame's memory is not pinned. Use cudaMallocHost.");
  require(support::is_pinned(frame, image.size_bytes()),
          fmt::format("A frame of {}x{} does not fit in the pinned memory. Make room for the "
                      "largest of `sizes`.",
                      image.width, image.height));
}

// Plays the camera and the screen. Returns the bytes of all the frames.
std::size_t film(
    const Sizes& sizes, const std::function<void()>& at_capture = [] {}) {
  std::size_t captured = 0;
  std::size_t shown = 0;
  std::size_t total_bytes = 0;
  img::Image8 input;
  const auto capture = [&](std::uint8_t* frame) {
    require(captured == shown && captured < sizes.size(),
            "Call `capture` and then `show`, once for each frame.");
    at_capture();
    const exercise::FrameSize size = sizes[captured++];
    input = test_image({size.width, size.height}, 1);
    require_room(frame, input);
    std::memcpy(frame, input.data(), input.size_bytes());
    total_bytes += input.size_bytes();
  };
  const auto show = [&](const std::uint8_t* frame) {
    require(++shown == captured, "Call `capture` and then `show`, once for each frame.");
    require_room(frame, input);
    img::Image8 actual = input;
    std::memcpy(actual.data(), frame, actual.size_bytes());
    img::Image8 expected = input;
    for (std::uint8_t& sample : expected.samples) sample = 255 - sample;
    CompareOptions options;
    options.what = fmt::format("frame {}", shown - 1);
    if (actual != expected) {
      fail_at_end("On the host each frame is packed at its own width, however much room there is.");
    }
    require_image(actual, expected, {}, options);
  };
  exercise::negate_frames(sizes, capture, show);
  require_equal(shown, sizes.size(), "The number of frames shown");
  return total_bytes;
}

}  // namespace

TEST_CASE("frames of one size") {
  require_kernel_does_the_work([] { film(alike); });
  trial("no frames at all", [] { film({}); });
}

TEST_CASE("frames of many sizes") {
  trial("", [] {
    try {
      film(unalike());
    } catch (const std::exception&) {
      fail_at_end("Does every frame fit on the device? The widest need not be the tallest.");
      throw;
    }
  });
}

TEST_CASE("freeing the memory when `show` throws") {
  trial("", [] {
    const std::uint8_t* given = nullptr;
    require_throws(
        [&] {
          exercise::negate_frames(
              {{1, 1}}, [](std::uint8_t* frame) { *frame = 0; },
              [&](const std::uint8_t* frame) {
                given = frame;
                throw std::runtime_error("the screen went dark");
              });
        },
        "The exception from `show` never reached the caller.");
    require(!support::is_pinned(given), "The pinned memory was not freed. Keep its owner.");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    exercise::negate_frames(
        {{size.width, size.height}},
        [&](std::uint8_t* frame) {
          std::memset(frame, 0, sizeof(std::uint8_t) * size.width * size.height);
        },
        [](const std::uint8_t* /*frame*/) {});
  });
}

TEST_CASE("allocating only before the first frame") {
  trial("", [] {
    const auto allocations = [] {
      return cpu_device::counts().allocations + cpu_device::calls("cudaHostRegister");
    };
    const Sizes sizes = unalike();
    std::vector<std::size_t> so_far;
    const std::size_t total_bytes = film(sizes, [&] { so_far.push_back(allocations()); });
    require(allocations() == so_far.front(),
            fmt::format("{} frames took {} allocations, {} of them after the first frame was "
                        "captured. Allocate above the loop, with room for every frame.",
                        sizes.size(), allocations(), allocations() - so_far.front()));
    require(allocations() <= 4,
            fmt::format("{} allocations are too many. Let the frames take turns in one buffer on "
                        "each side.",
                        allocations()));
    const char* advice = "Copy each frame's own rows, however much room there is.";
    require_equal(cpu_device::counts().bytes_to_device, total_bytes, "The number of bytes uploaded",
                  advice);
    require_equal(cpu_device::counts().bytes_to_host, total_bytes, "The number of bytes downloaded",
                  advice);
  });
}
#endif

PICTURE_OF_PASS {
  const std::vector<img::Image8> frames{scene(Scene::balloons, 1),
                                        scene(Scene::marbles, 1, {151, 181})};
  std::size_t current = 0;
  exercise::negate_frames(
      {{frames[0].width, frames[0].height}, {frames[1].width, frames[1].height}},
      [&](std::uint8_t* frame) {
        const img::Image8& captured = frames.at(current);
        std::memcpy(frame, captured.data(), captured.size_bytes());
        show(fmt::format("frame {}", current), captured);
      },
      [&](const std::uint8_t* frame) {
        img::Image8 shown = frames.at(current++);
        std::memcpy(shown.data(), frame, shown.size_bytes());
        show("its negative", shown);
      });
}
