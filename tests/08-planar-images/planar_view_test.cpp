#include <algorithm>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <harness/planes.hpp>

namespace exercise {
void reverse_channels(float* src, std::size_t src_pitch_bytes, float* dst,
                      std::size_t dst_pitch_bytes, int w, int h, int ch);
uchar3* find_row(uchar3* ptr, std::size_t pitch_bytes, int w, int h, int ch, int y, int c);
}  // namespace exercise

using namespace harness;

namespace {

// Only the address is worked out, so the image need not exist.
void require_row(Size size, std::size_t pitch_bytes, int y, int c, const char* advice) {
  uchar3 first{};
  const uchar3* row = exercise::find_row(&first, pitch_bytes, size.width, size.height, 24, y, c);
  const auto offset_bytes = static_cast<std::ptrdiff_t>(reinterpret_cast<std::uintptr_t>(row) -
                                                        reinterpret_cast<std::uintptr_t>(&first));
  require_equal(offset_bytes, static_cast<std::ptrdiff_t>(pitch_bytes) * (c * size.height + y),
                fmt::format("With h = {}, a pitch of {} and 3-byte samples, the distance in bytes "
                            "from ptr to row(y = {}, c = {})",
                            size.height, pitch_bytes, y, c),
                advice);
}

img::Image<float> answer_for(const img::Image<float>& input) {
  const DevicePlanes src(input);
  const DevicePlanes dst(poisoned_image<float>({input.width, input.height}, input.channels), 512);
  exercise::reverse_channels(src.view().ptr, src.view().pitch, dst.view().ptr, dst.view().pitch,
                             input.width, input.height, input.channels);
  return dst.download();
}

void reverse(Size size, int channels) {
  const auto input = test_image<float>(size, channels);
  auto expected = input;
  for (auto pixel = expected.samples.begin(); pixel != expected.samples.end(); pixel += channels) {
    std::reverse(pixel, pixel + channels);
  }
  with_advice("val(x, y, c) is sample x of row(y, c).",
              [&] { require_image(answer_for(input), expected, input); });
}

}  // namespace

TEST_CASE("row") {
  trial("in channel 0", [] {
    for (const int y : {0, 1, 36}) {
      require_row(typical_size, 512, y, 0, "Rows are a pitch apart. Add it to a char*.");
    }
  });
  trial("in later channels", [] {
    for (const int c : {1, 2, 23}) {
      require_row(typical_size, 1024, random_int(0, 36), c, "Each earlier channel has h rows.");
    }
  });
}

TEST_CASE("val") {
  for_each_size([](Size size) { reverse(size, 3); });
  for (const int channels : {1, 24}) {
    trial(fmt::format("{} channels", channels), [&] { reverse(typical_size, channels); });
  }
  with_drawn_shape(reverse);
}

TEST_CASE("an image of more than 4 GiB") {
  trial("", [] {
    require_row({10'000, 9'001}, 30'208, 9'000, 23, "Keep a count of bytes in a std::size_t.");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const DevicePlanes src(poisoned_image<float>(size, 1));
    const DevicePlanes dst(poisoned_image<float>(size, 1));
    exercise::reverse_channels(src.view().ptr, src.view().pitch, dst.view().ptr, dst.view().pitch,
                               size.width, size.height, 1);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::marbles, 3);
  show("before", before);
  show("its channels in reverse order", answer_for(before));
}
