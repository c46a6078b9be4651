#include <harness/cuda.hpp>
#include <harness/picture.hpp>

namespace exercise {
void invert(const std::uint8_t* src, std::uint8_t* dst, std::size_t pitch_bytes, int width,
            int height);
}

using namespace harness;

TEST_CASE("inverting") {
  trial("", [] {
    const auto input = test_image(typical_size, 1);
    auto expected = input;
    for (auto& sample : expected.samples) sample = 255 - sample;
    const auto src = DeviceImage<std::uint8_t>::pitched(input);
    const auto dst =
        DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>(typical_size, 1));
    exercise::invert(src.data(), dst.data(), src.pitch_bytes(), input.width, input.height);
    require_image(dst.download(), expected, input);
  });
}

PICTURE_OF_PASS {
  const auto before = scene(Scene::balloons, 1, {101, 67});
  const auto src = DeviceImage<std::uint8_t>::pitched(before);
  const auto dst = DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>({101, 67}, 1));
  exercise::invert(src.data(), dst.data(), src.pitch_bytes(), before.width, before.height);
  show("before", before);
  show("after, <inverted>", dst.download());
}
