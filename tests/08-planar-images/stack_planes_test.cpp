#include <harness/picture.hpp>
#include <harness/planes.hpp>
#include <memory>

namespace exercise {
float* allocate_planes(int w, int h, int ch, std::size_t& pitch_bytes);
void upload_planes(const float* host, float* planes, std::size_t pitch_bytes, int w, int h, int ch);
void download_plane(const float* planes, std::size_t pitch_bytes, int w, int h, int c, float* host);
}  // namespace exercise

using namespace harness;

namespace {

void allocate(Size size, int channels) {
  std::size_t pitch_bytes = 0;
  const std::unique_ptr<float, decltype(&cudaFree)> planes(
      exercise::allocate_planes(size.width, size.height, channels, pitch_bytes), cudaFree);
  require(planes != nullptr, "allocate_planes returned a null pointer.");
  const auto stack = stacked(test_image<float>(size, channels));
#ifdef WORKBOOK_CPU_DEVICE
  const auto allocation = cpu_device::allocation_at(planes.get());
  require(allocation && allocation->pitch_bytes > 0,
          "The pointer that you return is not live memory from cudaMallocPitch.");
  require_equal(allocation->row_bytes, stack.row_bytes(), "The width given to cudaMallocPitch",
                fmt::format("A row is {} floats of one channel, in bytes.", size.width));
  require_equal(allocation->bytes / allocation->pitch_bytes, std::size_t(stack.height),
                "The number of rows",
                fmt::format("Each of the {} channels has {}.", channels, size.height));
#endif
  require(cudaMemcpy2D(planes.get(), pitch_bytes, stack.data(), stack.row_bytes(),
                       stack.row_bytes(), stack.height, cudaMemcpyHostToDevice) == cudaSuccess,
          fmt::format("{} rows of {} bytes do not fit your allocation, whose pitch is {}.",
                      stack.height, stack.row_bytes(), pitch_bytes));
  require_image(download(planes.get(), pitch_bytes, {stack.width, stack.height}, 1), stack);
}

void upload(Size size, int channels) {
  const auto image = test_image<float>(size, channels);
  HostImage host(stacked(image));
  const DevicePlanes planes(poisoned_image<float>(size, channels), 512);
  exercise::upload_planes(host.data(), planes.view().ptr, planes.view().pitch, size.width,
                          size.height, channels);
  with_advice("The stack is h * ch pitched rows, each of w floats.",
              [&] { require_image(planes.download(), image); });
}

void fetch(Size size, int channels, int c) {
  const auto image = test_image<float>(size, channels);
  const DevicePlanes planes(image, 512);
  auto expected = poisoned_image<float>(size, 1);
  HostImage host(expected);
  for (std::size_t i = 0; i < expected.samples.size(); ++i) {
    expected.samples[i] = image.samples[i * channels + c];
  }
  with_advice(fmt::format("Channel {} starts {} rows down, which is {} bytes, and has {} rows.", c,
                          c * size.height, planes.view().pitch * size.height * c, size.height),
              [&] {
                exercise::download_plane(planes.view().ptr, planes.view().pitch, size.width,
                                         size.height, c, host.data());
                require_image(host.image(), expected);
              });
}

}  // namespace

TEST_CASE("allocate_planes") {
  for_each_size([](Size size) { allocate(size, 3); });
  trial("24 channels", [] { allocate(typical_size, 24); });
  with_drawn_shape(allocate);
  trial("an image larger than the device", [] {
    std::size_t pitch_bytes = 0;
    require_throws([&] { exercise::allocate_planes(4'000'000, 4'000'000, 3, pitch_bytes); },
                   "The allocation failed, and nothing was thrown. Wrap the call in CUDA_CHECK.");
  });
}

TEST_CASE("upload_planes") {
  for_each_size([](Size size) { upload(size, 3); });
  trial("24 channels", [] { upload(typical_size, 24); });
  with_drawn_shape(upload);
}

TEST_CASE("download_plane") {
  for_each_size([](Size size) { fetch(size, 3, 1); });
  for (const int c : {0, 7, 23}) {
    trial(fmt::format("channel {} of 24", c), [&] { fetch(typical_size, 24, c); });
  }
  with_drawn_shape([](Size size, int channels) { fetch(size, channels, channels - 2); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one checked copy") {
  trial("of all channels", [] {
    upload(typical_size, 5);
    require_equal(cpu_device::counts().copies, std::size_t{1}, "The number of copies",
                  "The planes follow one another on both sides, so one copy moves them all.");
  });
  trial("that fails", [] {
    const char* complaint = "A copy failed, and nothing was thrown. Wrap it in CUDA_CHECK.";
    HostImage host(test_image<float>(typical_size, 1));
    const DevicePlanes planes(host.image());
    const auto& view = planes.view();
    const auto fail_next_copy = [] {
      for (const char* function :
           {"cudaMemcpy2D", "cudaMemcpy2DAsync", "cudaMemcpy3D", "cudaMemcpy3DAsync"}) {
        cpu_device::fail_call(function, 1, cudaErrorInvalidValue);
      }
    };
    fail_next_copy();
    require_throws(
        [&] { exercise::upload_planes(host.data(), view.ptr, view.pitch, view.w, view.h, 1); },
        complaint);
    fail_next_copy();
    require_throws(
        [&] { exercise::download_plane(view.ptr, view.pitch, view.w, view.h, 0, host.data()); },
        complaint);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::balloons, 3);
  const auto [width, height] = scene_size;
  std::size_t pitch_bytes = 0;
  const std::unique_ptr<float, decltype(&cudaFree)> planes(
      exercise::allocate_planes(width, height, 3, pitch_bytes), cudaFree);
  exercise::upload_planes(stacked(before).data(), planes.get(), pitch_bytes, width, height, 3);
  std::vector channels(3, poisoned_image<float>(scene_size, 1));
  for (int c = 0; c < 3; ++c) {
    exercise::download_plane(planes.get(), pitch_bytes, width, height, c, channels[c].data());
  }
  show("before", before);
  show("red, green and blue, downloaded one by one", channels);
}
