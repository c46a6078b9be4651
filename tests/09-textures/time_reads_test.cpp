#include <dmem/stopwatch.hpp>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

#include "sampling.hpp"

namespace exercise {
void launch_mean(dmem::D_data<float> src, dmem::D_data<float> dst, bool by_texture);
float median_ms(const std::function<void()>& launch, int runs);
[[gnu::weak]] std::string race(int size);  // only main needs it, so an answer may do without
}  // namespace exercise

using namespace harness;

namespace {

void require_mean(Size size, bool by_texture) {
  const auto image = test_image<float>(size, 1);
  const auto expected = image_of(size, 1, [&](int x, int y, int) {
    double sum = 0;
    for (const int row : {y - 1, y, y + 1}) {
      for (const int column : {x - 1, x, x + 1})
        sum += sample_at(image, column, row, 0, cudaFilterModePoint);
    }
    return sum / 9;
  });
  const DevicePlanes plain(image);
  const TexturedPlanes textured(image, clamped(cudaFilterModePoint));
  const DevicePlanes dst(poisoned_image<float>(size, 1));
  exercise::launch_mean(by_texture ? textured.view() : plain.view(), dst.view(), by_texture);
  CompareOptions options;
  options.tolerance = 1e-5;
  with_advice("A race is fair only if both kernels give the mean of the same nine pixels.",
              [&] { require_image(dst.download(), expected, image, options); });
}

// Device work that lasts in proportion to `units`.
class Work {
 public:
  void issue(int units) const {
    for (int i = 0; i < units; ++i) CUDA_CHECK(cudaMemsetAsync(buffer_.data(), 0, size_bytes));
  }

 private:
  static constexpr int size_bytes = 1 << 20;
  DeviceImage<std::uint8_t> buffer_ = DeviceImage<std::uint8_t>::packed({size_bytes, 1, 1});
};

// Times work whose length follows `script`, one entry for each call.
float measure(const Work& work, const std::vector<int>& script) {
  std::size_t calls = 0;
  const int runs = static_cast<int>(script.size()) - 1;
  const float ms = exercise::median_ms([&] { work.issue(script[calls++ % script.size()]); }, runs);
  require_equal(calls, script.size(), fmt::format("With runs = {}, the number of launches", runs),
                "One warms up, and each of the others is timed.");
  require_call("cudaEventRecord", "Time the device with events, as dmem::Stopwatch does.");
  return ms;
}

}  // namespace

TEST_CASE("both kernels give the same picture") {
  for_each_size([](Size size) {
    require_mean(size, false);
    require_mean(size, true);
  });
}

TEST_CASE("a warm-up, then every run") {
  for (const int runs : {1, 5, 21, 2 * drawn_int("runs", 3, 9) + 1}) {
    trial(fmt::format("runs = {}", runs), [&] {
      const float ms = measure(Work(), std::vector<int>(runs + 1, 2));
      require(
          ms > 0,
          fmt::format(
              "The time is {} ms, which is too short. Is the launch between start() and stop()?",
              ms));
    });
  }
}

// Only the simulated clock gives the same work the same time.
#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("the median of the device's times") {
  // In no order; the warm-up is the slowest, and one run is interrupted.
  const std::vector<int> scripts[] = {{90, 8, 60, 2, 12, 5}, {40, 3}, {70, 30, 2, 9}};
  const int medians[] = {8, 3, 9};
  for (int i = 0; i < 3; ++i) {
    trial(fmt::format("runs = {}", scripts[i].size() - 1), [&] {
      const Work work;
      const float ms = measure(work, scripts[i]);
      std::string times;
      float expected_ms = 0;
      for (const int units : scripts[i]) {
        dmem::Stopwatch stopwatch;
        stopwatch.start();
        work.issue(units);
        stopwatch.stop();
        times += fmt::format(" {:.3f}", stopwatch.elapsed_ms());
        if (units == medians[i]) expected_ms = stopwatch.elapsed_ms();
      }
      require(
          std::abs(ms - expected_ms) < 0.1 * expected_ms + 0.005,
          fmt::format("The launches took, in simulated ms:{}\nWithout the first, their median "
                      "is {:.3f}, and you returned {:.3f}.\nIs each launch alone between start() "
                      "and stop(), and do you sort the times and take the middle one?",
                      times, expected_ms, ms));
    });
  }
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const DevicePlanes plain(test_image<float>(size, 1));
    const TexturedPlanes textured(test_image<float>(size, 1), clamped(cudaFilterModePoint));
    const DevicePlanes dst(poisoned_image<float>(size, 1));
    exercise::launch_mean(plain.view(), dst.view(), false);
    exercise::launch_mean(textured.view(), dst.view(), true);
  });
}

TEST_CASE("the race") {
  trial("", [] {
    if (exercise::race == nullptr) return;
    const std::string report = exercise::race(32);
    for (const std::string way : {"pointer", "texture"}) {
      require(report.find("32x32 by " + way) != std::string::npos,
              fmt::format("The report of race(32) has no line for the {}:\n{}", way, report));
    }
    const auto& launches = cpu_device::counts().launches;
    require(!launches.empty(), "race launched no kernel.");
    for (const cpu_device::Launch& launch : launches) {
      require(launch.grid.x * launch.grid.y * launch.block.x * launch.block.y >= 32 * 32,
              fmt::format("In race(32), {} has too few threads for 32x32 pixels.", launch.kernel));
    }
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::stained_glass, 1, {135, 91});
  const TexturedPlanes src(before, clamped(cudaFilterModePoint));
  const DevicePlanes dst(poisoned_image<float>({before.width, before.height}, 1));
  exercise::launch_mean(src.view(), dst.view(), true);
  show("before", before);
  show("the mean of 3x3 pixels, through the texture", dst.download());
}
