#include <cmath>
#include <harness/device_array.hpp>
#include <harness/wrong_sample.hpp>

#include "planes.hpp"

namespace exercise {
void sum_rows(dmem::D_data<float> src, float* sums);
}

using namespace harness;
using namespace planes;

namespace {

void add_up(
    Size size, int channels, const std::function<void()>& then = [] {}) {
  const auto src = Planes<float>::input(size, channels);
  const auto sums = DeviceArray<float>::poisoned(src.host.height);
  exercise::sum_rows(src.view, sums.data());
  const std::vector<float> actual = sums.download();

  for (int row = 0; row < src.host.height; ++row) {
    double expected = 0;
    for (int x = 0; x < size.width; ++x) expected += src.host.at(x, row);
    if (std::abs(actual[row] - expected) <= 2e-5 * expected) continue;
    mark_wrong_element(actual, row);
    std::string advice =
        "Is every sample added once, and does the lane that stores hold the total?";
    if (std::isnan(actual[row])) {
      advice =
          "Does every lane's sum start at 0, and does a lane with no sample stay for the shuffles?";
    } else if (actual[row] == poison<float>()) {
      advice = "Nothing was stored there. Is there a warp for every row?";
    } else if (actual[row] > 0 && actual[row] < expected) {
      advice = "Some samples are missing. It takes five shuffles, each made by all 32 lanes.";
    }
    fail(fmt::format("The sum of row {} of channel {} is {:.6g}, and should be {:.6g}. {}",
                     row % size.height, row / size.height, actual[row], expected, advice));
  }
  then();
}

}  // namespace

TEST_CASE("the sums") {
  for_each_size([](Size size) { add_up(size, size.width < 64 ? 2 : 1); });
  with_drawn_shape([](Size size, int channels) { add_up(size, channels); });
  require_kernel_does_the_work([] { add_up({40, 3}, 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { add_up(size, 1); });
}

TEST_CASE("a warp shares a row, and adds up in registers") {
  trial("256x64 pixels", [] {
    cpu_device::count_traffic();
    add_up(counted_size, 1, [] {
      const std::string advice = "Let lane 0 take samples 0, 32, 64, and lane 1 take 1, 33, 65.";
      require_load_sectors(sectors_of(counted_float_bytes, 1.25, advice));
      require_short_stretches(32, advice);
      forbid_shared_memory("The lanes of one warp can pass their sums with shuffles.");
      for (const char* clear : {"cudaMemset", "cudaMemsetAsync"}) {
        forbid_call(clear,
                    "Let one lane store the warp's total: no atomics, and nothing to clear.");
      }
    });
  });
}
#endif

// Short rows, where the adding up is a large part of the work.
TEST_CASE("timing") {
  constexpr Size size{256, 262'144};
  const Workload workload{"262,144 rows of 256 floats", sizeof(float) * size.width * size.height,
                          Fill::random_floats, Moves::image_in};
  report_speed(workload, [&](void* src, void* dst) {
    exercise::sum_rows(packed_view<float>(src, size), static_cast<float*>(dst));
  });
}

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::lighthouse, 3);
  const DevicePlanes src(before);
  const auto sums = DeviceArray<float>::poisoned(std::size_t{3} * before.height);
  exercise::sum_rows(src.view(), sums.data());
  show("before", before);
  show_channel_plots("the sum of each row, from the top down", sums.download());
}
