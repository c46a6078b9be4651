#include "blur.hpp"

namespace exercise {
void blur_sliding(dmem::D_data<float> src, dmem::D_data<float> dst, Weights weights);
}

using namespace harness;
using namespace planes;

TEST_CASE("the blur") {
  for_each_size(
      [](Size size) { require_blur(exercise::blur_sliding, size, size.width < 64 ? 3 : 1); });
  trial("several tall strips", [] { require_blur(exercise::blur_sliding, {15, 300}, 1); });
  with_drawn_shape(
      [](Size size, int channels) { require_blur(exercise::blur_sliding, size, channels); });
  require_kernel_does_the_work([] { require_blur(exercise::blur_sliding, {18, 11}, 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { launch_blur(exercise::blur_sliding, size); });
}

TEST_CASE("each row is fetched once for a whole strip") {
  trial("256x64 pixels", [] {
    cpu_device::count_traffic();
    require_blur(exercise::blur_sliding, counted_size, 1);
    require_load_sectors(sectors_of(
        counted_float_bytes, 5,
        "A strip fetches 8 more rows than it makes. Is it tall enough for that not to matter?"));
    require_store_sectors(sectors_of(
        counted_float_bytes, 4, "Write each sample once, with neighbouring threads side by side."));
  });
  // Tall, so that a strip which hangs over the bottom adds little.
  trial("16x512 pixels", [] {
    constexpr Size size{16, 512};
    constexpr std::size_t bytes = sizeof(float) * size.width * size.height;
    cpu_device::count_traffic();
    require_blur(exercise::blur_sliding, size, 1);
    require_load_bytes(
        {bytes, 16 * bytes,
         "Is a row fetched again for each result that needs it? Keep the last nine rows, blurred "
         "across, in an array, and fetch one new row for each step down."});
  });
}

TEST_CASE("wide loads") {
  trial("", [] {
    constexpr Size size{1024, 1};
    const auto dst = Planes<float>::output(size, 1);
    const auto read = [&](void* src) {
      exercise::blur_sliding(packed_view<float>(src, size), dst.view, gaussian(2));
    };
    require_wide_loads(sizeof(float4), sizeof(float) * size.width, size.height, read,
                       "Away from the edges, copy whole float4s into variables.");
  });
}
#endif

TEST_CASE("timing") { report_blur_speed(exercise::blur_sliding); }

PICTURE_OF_PASS { show_blur(exercise::blur_sliding); }
