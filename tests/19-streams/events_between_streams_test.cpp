#include <algorithm>
#include <chrono>
#include <cmath>
#include <harness/launch_checks.hpp>
#include <stream_owners.hpp>
#include <thread>

#include "support.hpp"

namespace exercise {
void add_to_trails(Frame frame, cudaStream_t camera, Frame trails, cudaStream_t painter);
}

using namespace harness;

namespace {

void dawdle(void* /*nothing*/) { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

enum class Late { camera, painter };

// On a GPU, holding one stream up gives a race the time to go wrong.
img::Image8 paint(const std::vector<img::Image8>& inputs, Late late) {
  const Size size{inputs[0].width, inputs[0].height};
  const support::PinnedClip clip(inputs);
  img::Image8 expected(size.width, size.height, 4);
  const auto frame = DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>(size, 4));
  const auto trails = DeviceImage<std::uint8_t>::pitched(expected, 512);
  const exercise::Stream camera;
  const exercise::Stream painter;
  CUDA_CHECK(cudaDeviceSynchronize());

  const std::size_t row_bytes = expected.row_bytes();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    CUDA_CHECK(
        cudaLaunchHostFunc((late == Late::camera ? camera : painter).get(), dawdle, nullptr));
    CUDA_CHECK(cudaMemcpy2DAsync(frame.data(), frame.pitch_bytes(), clip.data(i), row_bytes,
                                 row_bytes, size.height, cudaMemcpyHostToDevice, camera.get()));
    exercise::add_to_trails(support::view_of(frame, size), camera.get(),
                            support::view_of(trails, size), painter.get());
    std::transform(expected.samples.begin(), expected.samples.end(), inputs[i].samples.begin(),
                   expected.samples.begin(), [](auto a, auto b) { return std::max(a, b); });
  }
  const auto result = support::PinnedClip::poisoned(size, 1);
  CUDA_CHECK(cudaMemcpy2DAsync(result.data(), row_bytes, trails.data(), trails.pitch_bytes(),
                               row_bytes, size.height, cudaMemcpyDeviceToHost, painter.get()));
  CUDA_CHECK(cudaDeviceSynchronize());
  require_image(result.image(), expected);
  return result.image();
}

// The CPU device names the two steps that race. This adds which of them should have waited.
void paint_or_ask(Size size, int frames, Late late, [[maybe_unused]] const char* question) {
  paint(support::test_frames(size, frames), late);
#ifdef WORKBOOK_CPU_DEVICE
  for (const auto& finding : cpu_device::findings())
    require(finding.check != "stream-race", question);
#endif
}

}  // namespace

TEST_CASE("the kernel comes after its upload") {
  trial("", [] {
    paint_or_ask(typical_size, 1, Late::camera,
                 "Is the kernel in `painter`, and does `painter` first wait for an event that has "
                 "been recorded in `camera`?");
  });
#ifdef WORKBOOK_CPU_DEVICE
  require_sound_launches([](Size size) {
    const img::Image8 black(size.width, size.height, 4);
    const auto frame = DeviceImage<std::uint8_t>::pitched(black);
    const auto trails = DeviceImage<std::uint8_t>::pitched(black);
    const exercise::Stream camera;
    const exercise::Stream painter;
    exercise::add_to_trails(support::view_of(frame, size), camera.get(),
                            support::view_of(trails, size), painter.get());
  });
#endif
}

TEST_CASE("the next upload comes after the kernel") {
  trial("", [] {
    paint_or_ask(drawn_size(), random_int(4, 6), Late::painter,
                 "The next upload may overwrite the frame while the kernel reads it. Does `camera` "
                 "wait for an event that is recorded after the launch?");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("the host never waits") {
  trial("", [] {
    paint(support::test_frames(typical_size, 2), Late::camera);
    for (const char* wait : {"cudaStreamSynchronize", "cudaEventSynchronize",
                             "cudaDeviceSynchronize", "cudaStreamQuery", "cudaEventQuery"}) {
      forbid_call(wait, "It holds the host up. cudaStreamWaitEvent makes a stream do the waiting.");
    }
    require_call("cudaStreamWaitEvent", "It is what makes one stream wait for another.");
  });
}
#endif

PICTURE_OF_PASS {
  std::vector<img::Image8> frames(30, img::Image8(181, 121, 4));
  for (int star = 0; star < 160; ++star) {
    const double distance = random_int(4, 150);
    const double angle = random_int(0, 628) / 100.0;
    const int colour[] = {random_int(120, 255), random_int(150, 230), random_int(120, 255)};
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const int x = static_cast<int>(120 + distance * std::cos(angle + 0.01 * i));
      const int y = static_cast<int>(40 + distance * std::sin(angle + 0.01 * i));
      if (x < 0 || x >= frames[i].width || y < 0 || y >= frames[i].height) continue;
      std::copy_n(colour, 3, &frames[i].at(x, y));
    }
  }
  show("the first of 30 frames of a night sky", frames[0]);
  show("the trails", paint(frames, Late::camera));
}
