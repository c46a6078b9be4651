#include <harness/cuda.hpp>
#include <harness/picture.hpp>
#include <stdexcept>

namespace exercise {
void upload_frame(const std::uint16_t* host, std::size_t host_pitch_bytes, std::uint16_t* device,
                  std::size_t device_pitch_bytes, int width, int height);
void download_frame(const std::uint16_t* device, std::size_t device_pitch_bytes,
                    std::uint16_t* host, std::size_t host_pitch_bytes, int width, int height);
}  // namespace exercise

using namespace harness;
using Sample = std::uint16_t;

namespace {

CompareOptions about_pitches() {
  CompareOptions options;
  options.row_step_advice = "Does each pointer have its own pitch beside it?";
  return options;
}

void upload(Size size, std::size_t host_padding_bytes) {
  const auto frame = test_image<Sample>(size, 3);
  HostImage host(frame, host_padding_bytes);
  const auto device = DeviceImage<Sample>::pitched(poisoned_image<Sample>(size, 3));
  exercise::upload_frame(host.data(), host.pitch_bytes(), device.data(), device.pitch_bytes(),
                         size.width, size.height);
  require_image(device.download(), frame, {}, about_pitches());
  require_call("cudaMemcpy2D", "It moves all the rows in one transfer.");
}

void download_again(Size size, std::size_t host_padding_bytes) {
  const auto frame = test_image<Sample>(size, 3);
  HostImage host(poisoned_image<Sample>(size, 3), host_padding_bytes);
  const auto device = DeviceImage<Sample>::pitched(frame);
  exercise::download_frame(device.data(), device.pitch_bytes(), host.data(), host.pitch_bytes(),
                           size.width, size.height);
  require_image(host.image(), frame, {}, about_pitches());
  require_call("cudaMemcpy2D", "It moves all the rows in one transfer.");
}

}  // namespace

TEST_CASE("upload_frame") {
  for_each_size([](Size size) { upload(size, 22); });
  trial("a frame with no padding", [] { upload(typical_size, 0); });
}

TEST_CASE("download_frame") {
  for_each_size([](Size size) { download_again(size, 22); });
  trial("a frame with no padding", [] { download_again(typical_size, 0); });
}

TEST_CASE("a host pitch shorter than a row") {
  for (const Size size : {typical_size, Size{23, 1}}) {
    trial(fmt::format("{}x{} pixels", size.width, size.height), [&] {
      HostImage host(test_image<Sample>(size, 3));
      const auto device = DeviceImage<Sample>::pitched(test_image<Sample>(size, 3));
      const std::size_t short_pitch = host.pitch_bytes() - 2;
      const auto complaint = [&](const char* function) {
        return fmt::format(
            "{} did not throw std::invalid_argument for rows of {} bytes and a host pitch of {}.",
            function, host.pitch_bytes(), short_pitch);
      };
      require_throws<std::invalid_argument>(
          [&] {
            exercise::upload_frame(host.data(), short_pitch, device.data(), device.pitch_bytes(),
                                   size.width, size.height);
          },
          complaint("upload_frame"));
      require_throws<std::invalid_argument>(
          [&] {
            exercise::download_frame(device.data(), device.pitch_bytes(), host.data(), short_pitch,
                                     size.width, size.height);
          },
          complaint("download_frame"));
    });
  }
}

PICTURE_OF_PASS {
  const auto before = scene<Sample>(Scene::stained_glass, 3);
  HostImage camera(before, 22);
  HostImage screen(poisoned_image<Sample>(scene_size, 3), 6);
  const auto device = DeviceImage<Sample>::pitched(screen.image());
  exercise::upload_frame(camera.data(), camera.pitch_bytes(), device.data(), device.pitch_bytes(),
                         before.width, before.height);
  exercise::download_frame(device.data(), device.pitch_bytes(), screen.data(), screen.pitch_bytes(),
                           before.width, before.height);
  show("before", before);
  show("uploaded, and downloaded to a third pitch", screen.image());
}
