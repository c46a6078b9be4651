#include "blur.hpp"

namespace exercise {
void blur_tiled(dmem::D_data<float> src, dmem::D_data<float> dst, Weights weights);
}

using namespace harness;
using namespace planes;

TEST_CASE("the blur") {
  for_each_size(
      [](Size size) { require_blur(exercise::blur_tiled, size, size.width < 64 ? 3 : 1); });
  with_drawn_shape(
      [](Size size, int channels) { require_blur(exercise::blur_tiled, size, channels); });
  require_kernel_does_the_work([] { require_blur(exercise::blur_tiled, {18, 11}, 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { launch_blur(exercise::blur_tiled, size); });
}

TEST_CASE("a block fetches its samples once") {
  trial("128x64 pixels", [] {
    constexpr std::size_t bytes = sizeof(float) * 128 * 64;
    const std::string advice =
        "Copy a tile and its halo into shared memory, row by row, and take every tap from there. "
        "A small tile is mostly halo.";
    cpu_device::count_traffic();
    require_blur(exercise::blur_tiled, {128, 64}, 1);
    require_load_sectors(sectors_of(bytes, 6, advice));
    require_store_sectors(sectors_of(
        bytes, 1.25, "Write each sample once, with the lanes of a warp side by side in a row."));
    require_shared_memory(advice);
    require_load_bytes({bytes, 8 * bytes, advice});
  });
}
#endif

TEST_CASE("timing") { report_blur_speed(exercise::blur_tiled); }

PICTURE_OF_PASS { show_blur(exercise::blur_tiled); }
