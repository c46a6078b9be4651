#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <memory>

namespace exercise {
cudaPitchedPtr upload_volume(const std::uint16_t* host, int width, int height, int depth);
void project(cudaPitchedPtr volume, std::uint16_t* dst, std::size_t dst_pitch_bytes, int width,
             int height, int depth);
}  // namespace exercise

using namespace harness;
using Sample = std::uint16_t;

namespace {

// A volume is held as one tall image, with its slices one below another.
img::Image<Sample> test_volume(Size size, int depth) {
  img::Image<Sample> volume(size.width, size.height * depth, 1);
  for (int z = 0; z < depth; ++z) {
    const auto slice = test_image<Sample>(size, 1);
    std::copy(slice.samples.begin(), slice.samples.end(), &volume.at(0, z * size.height));
  }
  return volume;
}

void upload(Size size, int depth) {
  const auto slices = test_volume(size, depth);
  HostImage host(slices);
  const cudaPitchedPtr volume =
      exercise::upload_volume(host.data(), size.width, size.height, depth);
  const std::unique_ptr<void, decltype(&cudaFree)> owner(volume.ptr, cudaFree);
  require(volume.ptr != nullptr, "upload_volume returned a null pointer.");
  require_call("cudaMalloc3D", "It chooses the pitch, and fills in the cudaPitchedPtr.");
  require_equal(volume.xsize, slices.row_bytes(), "The width of the allocation's extent",
                "An extent's width counts bytes.");
  require_equal(volume.ysize, std::size_t(size.height), "The height of the allocation's extent");
  CompareOptions options;
  options.what = "the slices, one below another";
  options.row_step_advice = "The host's rows are packed: its pitch is the bytes in a row.";
  require_image(
      download(static_cast<Sample*>(volume.ptr), volume.pitch, {slices.width, slices.height}, 1),
      slices, {}, options);
  require_call("cudaMemcpy3D", "It moves all the slices in one transfer.");
}

void project(Size size, int depth) {
  const auto slices = test_volume(size, depth);
  img::Image<Sample> expected(size.width, size.height, 1);
  for (std::size_t i = 0; i < slices.samples.size(); ++i) {
    Sample& brightest = expected.samples[i % expected.samples.size()];
    brightest = std::max(brightest, slices.samples[i]);
  }
  const auto volume = DeviceImage<Sample>::pitched(slices, 512);
  const auto dst = DeviceImage<Sample>::pitched(poisoned_image<Sample>(size, 1));
  exercise::project(
      make_cudaPitchedPtr(volume.data(), volume.pitch_bytes(), slices.row_bytes(), size.height),
      dst.data(), dst.pitch_bytes(), size.width, size.height, depth);
  require_image(dst.download(), expected);
}

}  // namespace

TEST_CASE("upload_volume") {
  for_each_size([](Size size) { upload(size, 5); });
  with_drawn_shape(upload);
}

TEST_CASE("projecting one slice") {
  trial("", [] { project(typical_size, 1); });
}

TEST_CASE("projecting several slices") {
  for_each_size([](Size size) { project(size, random_int(3, 7)); });
}

TEST_CASE("the kernel does the projecting") {
  require_kernel_does_the_work([] { project(typical_size, 3); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("an upload that fails") {
  trial("", [] {
    HostImage host(test_volume(typical_size, 2));
    cpu_device::fail_call("cudaMemcpy3D", 1, cudaErrorInvalidValue);
    require_throws(
        [&] { exercise::upload_volume(host.data(), typical_size.width, typical_size.height, 2); },
        "cudaMemcpy3D failed, and nothing was thrown. Free the volume, and hand the error to "
        "CUDA_CHECK.");
  });
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { project(size, 1); });
}
#endif

// A window that leans through the volume, so that each slice cuts one band of it.
PICTURE_OF_PASS {
  constexpr int depth = 4;
  const auto whole = scene<Sample>(Scene::stained_glass, 1);
  std::vector slices(depth, img::Image<Sample>(whole.width, whole.height, 1));
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x) {
      slices[(x + y) * depth / (whole.width + whole.height)].at(x, y) = whole.at(x, y);
    }
  }
  std::vector<Sample> host;
  for (const auto& slice : slices) {
    host.insert(host.end(), slice.samples.begin(), slice.samples.end());
  }
  const cudaPitchedPtr volume =
      exercise::upload_volume(host.data(), whole.width, whole.height, depth);
  const std::unique_ptr<void, decltype(&cudaFree)> owner(volume.ptr, cudaFree);
  const auto dst = DeviceImage<Sample>::pitched(poisoned_image<Sample>(scene_size, 1));
  exercise::project(volume, dst.data(), dst.pitch_bytes(), whole.width, whole.height, depth);
  show("the slices", slices);
  show("the brightest sample behind each pixel", dst.download());
}
