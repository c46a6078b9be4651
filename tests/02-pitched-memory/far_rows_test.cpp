#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

namespace exercise {
void mark_saturated(const std::uint8_t* scan, std::size_t scan_pitch_bytes, std::uint8_t* mask,
                    std::size_t mask_pitch_bytes, int width, int height, std::uint8_t limit);
}

using namespace harness;
using Image = DeviceImage<std::uint8_t>;

namespace {

void mark(Size size, std::size_t scan_extra_bytes, std::size_t mask_extra_bytes) {
  const auto input = test_image(size, 1);
  const std::uint8_t limit = input.at(size.width / 2, size.height / 2);
  img::Image8 expected = input;
  for (std::uint8_t& sample : expected.samples) sample = sample < limit ? 0 : 255;
  const auto scan = Image::pitched(input, scan_extra_bytes);
  const auto mask = Image::pitched(poisoned_image<std::uint8_t>(size, 1), mask_extra_bytes);
  exercise::mark_saturated(scan.data(), scan.pitch_bytes(), mask.data(), mask.pitch_bytes(),
                           size.width, size.height, limit);
  require_image(mask.download(), expected, input);
}

void mark_far_rows(std::size_t scan_extra_bytes, std::size_t mask_extra_bytes) {
  try {
    mark(typical_size, scan_extra_bytes, mask_extra_bytes);
  } catch (...) {
    fail_at_end(
        "These offsets do not fit in 32 bits. Does one pass through an int or an unsigned "
        "anywhere: "
        "a factor, a variable, a return type?");
    throw;
  }
}

// Narrow rows with a vast pitch have a huge image's offsets, and few pixels to go through.
void mark_with_offsets_past(std::size_t gibibytes) {
  const std::size_t extra_bytes = (gibibytes << 30) / (typical_size.height - 4);
  std::size_t free_bytes = 0;
  cudaMemGetInfo(&free_bytes, nullptr);
  if (free_bytes < extra_bytes * (typical_size.height + 2)) {
    skip(fmt::format("it needs more than {} GiB of free device memory", gibibytes));
  }
  trial("in the scan", [&] { mark_far_rows(extra_bytes, 0); });
  trial("in the mask", [&] { mark_far_rows(0, extra_bytes); });
}

}  // namespace

TEST_CASE("small images") {
  for_each_size([](Size size) { mark(size, 0, 512); });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { mark(typical_size, 0, 0); });
}

TEST_CASE("rows that start more than 2 GiB from the first") { mark_with_offsets_past(2); }

TEST_CASE("rows that start more than 4 GiB from the first") { mark_with_offsets_past(4); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { mark(size, 0, 0); });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::marbles, 1);
  const auto scan = Image::pitched(before);
  const auto mask = Image::pitched(poisoned_image<std::uint8_t>(scene_size, 1));
  exercise::mark_saturated(scan.data(), scan.pitch_bytes(), mask.data(), mask.pitch_bytes(),
                           before.width, before.height, 180);
  show("before", before);
  show("the samples from 180 up", mask.download());
}
