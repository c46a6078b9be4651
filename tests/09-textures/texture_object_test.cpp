#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

#include "sampling.hpp"

namespace exercise {
void sample_texture(std::uint16_t* pixels, std::size_t pitch_bytes, int width, int height,
                    cudaTextureFilterMode filter, const float2* points, float* values, int count);
}

using namespace harness;

namespace {

void sample(Size size, cudaTextureFilterMode filter, int margin, const char* advice) {
  const auto image = test_image<std::uint16_t>(size, 1);
  const auto pixels = DeviceImage<std::uint16_t>::pitched(image, 512);
  std::vector<float2> points(random_int(290, 350));
  for (float2& point : points) {
    point = {between_pixels(-margin, size.width - 1 + margin),
             between_pixels(-margin, size.height - 1 + margin)};
  }
  const auto values = read_at(points, [&](const float2* at, float* out, int count) {
    exercise::sample_texture(pixels.data(), pixels.pitch_bytes(), size.width, size.height, filter,
                             at, out, count);
#ifdef WORKBOOK_CPU_DEVICE
    require(!cpu_device::has_pending_work(),
            "The texture is destroyed, and the kernel may still be reading it. Wait for the kernel "
            "first.");
#endif
  });
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [x, y] = points[i];
    const double expected = sample_at(image, x - 0.5, y - 0.5, 0, filter) / 65535;
    require(std::abs(values[i] - expected) < 0.002,
            fmt::format("At ({}, {}) the texture reads {:.4g}, and should read {:.4g}.\n{}", x, y,
                        values[i], expected, advice));
  }
  require(pixels.download() == image, "The pixels have changed.");
}

constexpr const char* format_advice =
    "Is the format that of the stored samples, and are they read as normalised floats?";
constexpr const char* edge_advice = "Do width and height count texels, and do both axes clamp?";

// Away from the edges, where only the format and the filter matter.
void sample_inside(cudaTextureFilterMode filter, const char* advice) {
  sample(typical_size, filter, -1, advice);
}

}  // namespace

TEST_CASE("the point filter") {
  trial("", [] { sample_inside(cudaFilterModePoint, format_advice); });
}

TEST_CASE("the linear filter") {
  trial("", [] { sample_inside(cudaFilterModeLinear, "Does `filter` reach the filterMode?"); });
}

TEST_CASE("beyond the edges") {
  for_each_size([](Size size) {
    sample(size, cudaFilterModePoint, 9, edge_advice);
    sample(size, cudaFilterModeLinear, 9, edge_advice);
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("a call that fails") {
  for (const char* call : {"cudaCreateTextureObject", "<<<>>>"}) {
    trial(call, [&] {
      cpu_device::fail_call(call, 1, cudaErrorInvalidValue);
      require_throws<std::runtime_error>([] { sample_inside(cudaFilterModePoint, format_advice); },
                                         "The call failed, and no CUDA_CHECK threw its error.");
    });
  }
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const auto pixels =
        DeviceImage<std::uint16_t>::pitched(test_image<std::uint16_t>(typical_size, 1));
    const std::vector<float2> points(static_cast<std::size_t>(size.width) * size.height);
    read_at(points, [&](const float2* at, float* out, int count) {
      exercise::sample_texture(pixels.data(), pixels.pitch_bytes(), typical_size.width,
                               typical_size.height, cudaFilterModePoint, at, out, count);
    });
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<std::uint16_t>(Scene::lighthouse, 1, {45, 30});
  const auto pixels = DeviceImage<std::uint16_t>::pitched(before);
  img::Image<float> after(6 * before.width, 6 * before.height, 1);
  std::vector<float2> points;
  for (int y = 0; y < after.height; ++y) {
    for (int x = 0; x < after.width; ++x) points.push_back({(x + 0.5f) / 6, (y + 0.5f) / 6});
  }
  show("45x30 pixels", before);
  for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    after.samples = read_at(points, [&](const float2* at, float* out, int count) {
      exercise::sample_texture(pixels.data(), pixels.pitch_bytes(), before.width, before.height,
                               filter, at, out, count);
    });
    show(fmt::format("six times as large, by the {}", name_of(filter)), after);
  }
}
