#include "planes.hpp"

namespace exercise {
void apply_gain(dmem::D_data<float> src, dmem::D_data<float> dst, float gain);
}

using namespace harness;
using namespace planes;

namespace {

void multiply(
    Size size, int channels, const std::function<void()>& then = [] {}) {
  const float gain = static_cast<float>(random_int(9, 30)) / 8;
  const auto src = Planes<float>::input(size, channels);
  const auto dst = Planes<float>::output(size, channels);
  exercise::apply_gain(src.view, dst.view, gain);
  dst.require_samples([&](int x, int y, int c) { return gain * src.at(x, y, c); });
  then();
}

}  // namespace

TEST_CASE("every sample is multiplied") {
  for_each_size([](Size size) { multiply(size, 3); });
  with_drawn_shape([](Size size, int channels) { multiply(size, channels); });
  require_kernel_does_the_work([] { multiply(typical_size, 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { multiply(size, 1); });
}

TEST_CASE("a warp touches neighbours") {
  trial("256x64 pixels", [] {
    cpu_device::count_traffic();
    multiply(counted_size, 1, [] {
      const Budget budget = sectors_of(
          counted_float_bytes, 1.25,
          "A warp is 32 threads in order of threadIdx.x. Do they lie side by side in a row, at "
          "least 8 to a row?");
      require_load_sectors(budget);
      require_store_sectors(budget);
      require_short_stretches(32, "Let neighbouring threads take neighbouring samples.");
    });
  });
}
#endif

TEST_CASE("timing") {
  report_speed(timed_floats, [](void* src, void* dst) {
    exercise::apply_gain(packed_view<float>(src, timed_size), packed_view<float>(dst, timed_size),
                         1.5f);
  });
}

PICTURE_OF_PASS {
  show_before_and_after(Scene::marbles, scene_size, "a gain of 1.6",
                        [](auto src, auto dst) { exercise::apply_gain(src, dst, 1.6f); });
}
