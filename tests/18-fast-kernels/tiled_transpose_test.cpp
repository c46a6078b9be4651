#include "planes.hpp"

namespace exercise {
void transpose(dmem::D_data<float> src, dmem::D_data<float> dst);
}

using namespace harness;
using namespace planes;

namespace {

void turn(
    Size size, int channels, const std::function<void()>& then = [] {}) {
  const auto src = Planes<float>::input(size, channels);
  const auto dst = Planes<float>::output({size.height, size.width}, channels);
  exercise::transpose(src.view, dst.view);
  dst.require_samples([&](int x, int y, int c) { return src.at(y, x, c); });
  then();
}

}  // namespace

TEST_CASE("rows become columns") {
  for_each_size([](Size size) { turn(size, 3); });
  with_drawn_shape([](Size size, int channels) { turn(size, channels); });
  require_kernel_does_the_work([] { turn(typical_size, 1); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { turn(size, 1); });
}

TEST_CASE("both images are touched along their rows") {
  trial("256x64 pixels", [] {
    cpu_device::count_traffic();
    turn(counted_size, 1, [] {
      const std::string advice =
          "A warp should read along a row of src and write along a row of dst. Only in the tile "
          "may it go down a column.";
      require_load_sectors(sectors_of(counted_float_bytes, 1.25, advice));
      require_store_sectors(sectors_of(counted_float_bytes, 1.25, advice));
      require_short_stretches(16, advice);
    });
  });
}

// A padded tile that is narrower than a warp still has one conflict going in and one coming out.
TEST_CASE("few bank conflicts") {
  trial("256x64 pixels", [] {
    cpu_device::count_traffic();
    turn(counted_size, 1);
    require_bank_conflicts({0, 2 * counted_size.width * counted_size.height / 32,
                            "Words that are 32 apart share a bank. How far apart are the words of "
                            "one column of your tile?"});
  });
}
#endif

TEST_CASE("timing") {
  report_speed(timed_floats, [](void* src, void* dst) {
    exercise::transpose(packed_view<float>(src, timed_size), packed_view<float>(dst, timed_size));
  });
}

PICTURE_OF_PASS {
  show_before_and_after(Scene::lighthouse, {scene_size.height, scene_size.width}, "transposed",
                        exercise::transpose);
}
