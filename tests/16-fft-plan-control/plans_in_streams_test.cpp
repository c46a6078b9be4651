#include <deque>
#include <harness/fft_picture.hpp>
#include <harness/launch_checks.hpp>
#include <map>
#include <memory>
#include <set>

#include "support.hpp"

namespace exercise {
void soften_frames(const std::vector<cufftReal*>& frames, const std::vector<cudaStream_t>& streams,
                   int width, int height);
}

using namespace harness;
using support::check;

namespace {

// Halving every wave but the constant one moves each pixel half-way to the mean.
Signals softened(Signals frame) {
  Complex mean = 0;
  for (const Complex& pixel : frame.values) mean += pixel;
  mean /= frame.values.size();
  for (Complex& pixel : frame.values) pixel = (pixel + mean) / 2.0L;
  return frame;
}

// Its frame arrives in a stream that the default stream does not wait for.
struct Camera {
  explicit Camera(Size size) : Camera(real_signals({size.height, size.width})) {}

  explicit Camera(Signals seen)
      : scene(std::move(seen)),
        sensor(elements<cufftReal>(scene)),
        frame(DeviceArray<cufftReal>::poisoned(sensor.size())) {
    cudaStream_t created = nullptr;
    check(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking));
    stream.reset(created);
  }

  Signals scene;
  DeviceArray<cufftReal> sensor;
  DeviceArray<cufftReal> frame;
  std::unique_ptr<std::remove_pointer_t<cudaStream_t>, decltype(&cudaStreamDestroy)> stream{
      nullptr, cudaStreamDestroy};
};

void soften(int count, Size size) {
  std::deque<Camera> cameras;
  for (int i = 0; i < count; ++i) cameras.emplace_back(size);
  check(cudaDeviceSynchronize());
  std::vector<cufftReal*> frames;
  std::vector<cudaStream_t> streams;
  for (const Camera& camera : cameras) {
    frames.push_back(camera.frame.data());
    streams.push_back(camera.stream.get());
    check(cudaMemcpyAsync(frames.back(), camera.sensor.data(),
                          sizeof(cufftReal) * camera.sensor.size(), cudaMemcpyDeviceToDevice,
                          streams.back()));
  }

  exercise::soften_frames(frames, streams, size.width, size.height);
  for (cudaStream_t stream : streams) {
    require(cudaStreamQuery(stream) == cudaSuccess, "It returned while a stream was still busy.");
  }
  for (const Camera& camera : cameras) {
    require_signals(camera.frame.download(), softened(camera.scene));
  }
}

}  // namespace

TEST_CASE("one camera") {
  trial("30x22 pixels", [] { soften(1, {30, 22}); });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height), [&] { soften(1, drawn); });
}

TEST_CASE("three cameras") {
  trial("wide frames", [] { soften(3, {support::hungry_size, 6}); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("a stream and a work area for each frame") {
  trial("three cameras", [] {
    soften(3, {15, 8});
    std::map<int, std::set<const void*>> areas_by_stream;
    std::set<const void*> areas;
    for (const cpu_device::Transform& transform : cpu_device::counts().transforms) {
      require(transform.stream != 0,
              fmt::format("{} runs in the default stream. Each plan must be told its stream.",
                          transform.function));
      areas_by_stream[transform.stream].insert(transform.work_area);
      areas.insert(transform.work_area);
    }
    require_equal(areas_by_stream.size(), 3U, "The number of streams that run transforms");
    for (const auto& [stream, own] : areas_by_stream) {
      require(own.size() == 1,
              "A frame's two transforms take turns, and should share a work area.");
    }
    require(areas.size() == 3, "Streams that run side by side cannot share a work area.");
    require_call("cufftSetAutoAllocation",
                 "Without it, each plan allocates a work area before it is lent the shared one.");
  });

  require_sound_launches([](Size size) {
    const Camera camera(size);
    exercise::soften_frames({camera.frame.data()}, {camera.stream.get()}, size.width, size.height);
  });
  trial("a wait that fails", [] {
    const Camera camera({15, 8});
    check(cudaDeviceSynchronize());
    support::require_checked_wait(
        [&] { exercise::soften_frames({camera.sensor.data()}, {camera.stream.get()}, 15, 8); });
  });
}
#endif

PICTURE_OF_PASS {
  const Signals before = scene_signals(Scene::marbles);
  const Camera camera(before);
  check(cudaDeviceSynchronize());
  exercise::soften_frames({camera.sensor.data()}, {camera.stream.get()}, before.n[1], before.n[0]);
  show_signals("before", before);
  show_signals("after", camera.sensor.download(), before);
}
