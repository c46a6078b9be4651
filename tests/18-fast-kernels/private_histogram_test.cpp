#include <harness/device_array.hpp>
#include <harness/wrong_sample.hpp>
#include <memory>

#include "planes.hpp"

namespace exercise {
void histogram(dmem::D_data<std::uint8_t> src, unsigned* counts);
}

using namespace harness;
using namespace planes;

namespace {

constexpr std::size_t levels = 256;

img::Image8 noise(Size size) {
  img::Image8 image(size.width, size.height, 1);
  for (std::uint8_t& sample : image.samples) sample = random_int(0, levels - 1);
  return image;
}

void count(const img::Image8& stacked, int channels) {
  const Planes<std::uint8_t> src(stacked, channels, 0);
  const auto counts = DeviceArray<unsigned>::poisoned(levels * channels);
  exercise::histogram(src.view, counts.data());
  const std::vector<unsigned> actual = counts.download();

  std::vector<unsigned> expected(actual.size());
  for (int row = 0; row < stacked.height; ++row) {
    for (int x = 0; x < stacked.width; ++x)
      ++expected[row / src.view.h * levels + stacked.at(x, row)];
  }
  if (actual == expected) return;
  mark_first_difference(actual, expected);
  const std::size_t padding = actual.size() - levels + padding_byte;
  if (actual[padding] > expected[padding] && actual[0] == expected[0]) {
    fail_at_end(
        fmt::format("The rows' padding holds level {}, and that is counted too often. Does a wide "
                    "load run past the last pixel?",
                    +padding_byte));
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    require_equal(actual[i], expected[i],
                  fmt::format("The count of level {} in channel {}", i % levels, i / levels),
                  actual[i] < expected[i]
                      ? "Is every sample visited, up to the end of each row and of the image?"
                      : "");
  }
}

}  // namespace

TEST_CASE("the counts") {
  for_each_size([](Size size) { count(noise({size.width, 2 * size.height}), 2); });
  with_drawn_shape([](Size size, int channels) {
    count(noise({size.width, channels * size.height}), channels);
  });
  trial("a white picture", [] { count({300, 220, 1, 255}, 1); });
  require_kernel_does_the_work([] { count(noise(typical_size), 1); });
}

TEST_CASE("more samples than the grid takes in one stride") {
  const Size size{2 * drawn_int("width", 505, 525) + 1, drawn_int("height", 590, 610)};
  trial(fmt::format("{}x{} pixels", size.width, size.height), [&] { count(noise(size), 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
namespace {

std::size_t blocks_launched() {
  std::size_t blocks = 0;
  for (const cpu_device::Launch& launch : cpu_device::counts().launches) {
    blocks += std::size_t{launch.grid.x} * launch.grid.y * launch.grid.z;
  }
  return blocks;
}

}  // namespace

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { count(noise(size), 1); });
}

TEST_CASE("each block counts for itself") {
  trial("256x64 pixels", [] {
    cpu_device::count_traffic();
    count(noise(counted_size), 1);
    const std::string advice =
        "Give each block bins in shared memory, and add each level to `counts` once, at the end.";
    require_shared_memory(advice);
    require_store_sectors({sizeof(unsigned) * levels / 32, levels * blocks_launched(), advice});
    require_block_atomics(
        {levels, 4 * levels,
         "Add up a level's copies within the block, and hand in only their total."});
  });
}

TEST_CASE("few blocks") {
  trial("8192x8192 pixels", [] {
    void* image = nullptr;
    require(cudaMalloc(&image, std::size_t{8192} * 8192) == cudaSuccess,
            "There is no room for the test's image.");
    const std::unique_ptr<void, cudaError_t (*)(void*)> owner(image, cudaFree);
    const auto counts = DeviceArray<unsigned>::poisoned(levels);
    cpu_device::mute_kernels(true);
    exercise::histogram(packed_view<std::uint8_t>(image, timed_size), counts.data());
    if (blocks_launched() <= 4096) return;
    fail_as_slow(fmt::format(
        "The result is right, but it launches {} blocks, and up to 4096 are allowed. Each has bins "
        "to "
        "clear and hand in. Launch a few for each multiprocessor, with a grid-stride loop.",
        blocks_launched()));
  });
}

TEST_CASE("wide loads") {
  trial("", [] {
    constexpr Size size{1024, 4};
    const auto counts = DeviceArray<unsigned>::poisoned(levels);
    const auto read = [&](void* src) {
      exercise::histogram(packed_view<std::uint8_t>(src, size), counts.data());
    };
    require_wide_loads(4, size.width, size.height, read,
                       "Copy a uint4 into a variable, and take its 16 samples out with shifts.");
  });
}

TEST_CASE("no bank conflicts") {
  trial("256x64 pixels of noise", [] {
    cpu_device::count_traffic();
    count(noise(counted_size), 1);
    require_bank_conflicts(
        {0, 0,
         "If that line counts a sample, give each lane a copy of the bins that lies wholly in its "
         "own bank. If it adds the copies up, let each lane start at a different copy. If it "
         "clears them, let neighbouring lanes clear neighbouring words."});
  });
}
#endif

TEST_CASE("timing") {
  constexpr Size size{16'384, 16'384};  // as many bytes as the other exercises' floats
  constexpr std::size_t bytes = std::size_t{size.width} * size.height;
  const auto work = [&](void* src, void* dst) {
    exercise::histogram(packed_view<std::uint8_t>(src, size), static_cast<unsigned*>(dst));
  };
  report_speed({"16384x16384 bytes of noise", bytes, Fill::random_bytes, Moves::image_in}, work);
  report_speed({"16384x16384 of one level", bytes, Fill::one_level, Moves::image_in}, work);
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::balloons, 3);
  const DevicePlanes src(before);
  const auto counts = DeviceArray<unsigned>::poisoned(3 * levels);
  exercise::histogram(src.view(), counts.data());
  show("before", before);
  show_channel_plots("how many samples have each level, from black to white", counts.download());
}
