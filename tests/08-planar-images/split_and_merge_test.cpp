#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <harness/planes.hpp>

using Sample = std::uint16_t;

namespace exercise {
void to_planar(const Sample* pixels, std::size_t pitch_bytes, dmem::D_data<Sample> planes);
void to_interleaved(dmem::D_data<Sample> planes, Sample* pixels, std::size_t pitch_bytes);
}  // namespace exercise

using namespace harness;

namespace {

enum class To { planar, interleaved };

void launch(To order, const DeviceImage<Sample>& pixels, const DevicePlanes<Sample>& planes) {
  if (order == To::planar) {
    exercise::to_planar(pixels.data(), pixels.pitch_bytes(), planes.view());
  } else {
    exercise::to_interleaved(planes.view(), pixels.data(), pixels.pitch_bytes());
  }
}

void reorder(To order, Size size, int channels) {
  const bool splits = order == To::planar;
  const auto image = test_image<Sample>(size, channels);
  const auto blank = poisoned_image<Sample>(size, channels);
  // The CPU device spends pages of memory on watching each padded row of a tall image.
  const auto pixels = size.height == many_blocks_size.height
                          ? DeviceImage<Sample>::packed(splits ? image : blank)
                          : DeviceImage<Sample>::pitched(splits ? image : blank, 512);
  const DevicePlanes planes(splits ? blank : image);
  launch(order, pixels, planes);
  with_advice(fmt::format("Interleaved pixels are planes.ch = {} samples apart, and rows "
                          "pitch_bytes = {} bytes.",
                          channels, pixels.pitch_bytes()),
              [&] {
                require((splits ? pixels.download() : planes.download()) == image,
                        "The source has changed. Is the assignment the right way round?");
                CompareOptions options;
                options.row_step_advice = "Is each image stepped by its own pitch?";
                require_image(splits ? planes.download() : pixels.download(), image, {}, options);
              });
}

void reorder_all_shapes(To order) {
  for_each_size([&](Size size) { reorder(order, size, 3); });
  for (const int channels : {1, 2, 24, 67}) {
    trial(fmt::format("ch = {}", channels), [&] { reorder(order, typical_size, channels); });
  }
  with_drawn_shape([&](Size size, int channels) { reorder(order, size, channels); });
  require_grid_comes_first([&](Size size) { reorder(order, size, 1); });
  require_kernel_does_the_work([&] { reorder(order, typical_size, 3); });
#ifdef WORKBOOK_CPU_DEVICE
  require_parallel_work([&](Size size) { reorder(order, size, 3); });
#endif
}

}  // namespace

TEST_CASE("to_planar") { reorder_all_shapes(To::planar); }

TEST_CASE("to_interleaved") { reorder_all_shapes(To::interleaved); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("a refused launch") {
  for (const To order : {To::planar, To::interleaved}) {
    require_launch_is_checked([&] {
      const auto image = test_image<Sample>(typical_size, 3);
      launch(order, DeviceImage<Sample>::pitched(image), DevicePlanes(image));
    });
  }
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<Sample>(Scene::balloons, 3);
  const auto blank = poisoned_image<Sample>(scene_size, 3);
  const auto pixels = DeviceImage<Sample>::pitched(before);
  const DevicePlanes planes(blank);
  const auto merged = DeviceImage<Sample>::pitched(blank);
  launch(To::planar, pixels, planes);
  launch(To::interleaved, merged, planes);
  show("interleaved", before);
  show("the planes, as they lie in memory", stacked(planes.download()));
  show("merged again", merged.download());
}
