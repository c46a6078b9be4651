#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

#include "sampling.hpp"

namespace exercise {
cudaTextureDesc describe_reading(cudaTextureAddressMode mode);
void extend_edges(cudaTextureObject_t texture, int margin, dmem::D_data<float> dst);
}  // namespace exercise

using namespace harness;

namespace {

// More than some of the images, so that they repeat several times.
const int margin = drawn_int("margin", 38, 42);

// The pixel that stands at `i`, or -1 for the border.
int source_of(int i, int size, cudaTextureAddressMode mode) {
  while (i < 0 || i >= size) {
    if (mode == cudaAddressModeBorder) return -1;
    if (mode == cudaAddressModeClamp) return i < 0 ? 0 : size - 1;
    if (mode == cudaAddressModeWrap) i += i < 0 ? size : -size;
    if (mode == cudaAddressModeMirror) i = i < 0 ? -1 - i : 2 * size - 1 - i;
  }
  return i;
}

const char* likely_cause(const cudaTextureDesc& reading, cudaTextureAddressMode mode) {
  const bool repeats = mode == cudaAddressModeWrap || mode == cudaAddressModeMirror;
  if (repeats && reading.normalizedCoords == 0) {
    return "Without normalised coordinates, wrap and mirror only clamp.";
  }
  if (reading.addressMode[0] != mode || reading.addressMode[1] != mode) {
    return "Each of the two axes has an address mode of its own.";
  }
  if (reading.normalizedCoords == 0)
    return "Coordinates count texels unless normalizedCoords is set.";
  return "Normalised coordinates run from 0 to 1 each way. Does read_pixel aim at the texel's "
         "centre?";
}

void extend(Size size, cudaTextureAddressMode mode) {
  const auto image = test_image<float>(size, 1);
  const Size larger{size.width + 2 * margin, size.height + 2 * margin};
  const auto expected = image_of(larger, 1, [&](int x, int y, int) {
    const int column = source_of(x - margin, size.width, mode);
    const int row = source_of(y - margin, size.height, mode);
    return column < 0 || row < 0 ? 0 : image.at(column, row);
  });
  const cudaTextureDesc reading = exercise::describe_reading(mode);
  const TexturedPlanes src(image, reading);
  const DevicePlanes dst(poisoned_image<float>(larger, 1));
  exercise::extend_edges(src.view().texture, margin, dst.view());
  with_advice(likely_cause(reading, mode), [&] { require_image(dst.download(), expected); });
}

void extend_all_sizes(cudaTextureAddressMode mode) {
  for_each_size([&](Size size) { extend(size, mode); });
}

}  // namespace

TEST_CASE("wrap") { extend_all_sizes(cudaAddressModeWrap); }

TEST_CASE("mirror") { extend_all_sizes(cudaAddressModeMirror); }

TEST_CASE("clamp and border") {
  extend_all_sizes(cudaAddressModeClamp);
  extend_all_sizes(cudaAddressModeBorder);
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const TexturedPlanes src(test_image<float>(size, 1), clamped(cudaFilterModePoint));
    const DevicePlanes dst(poisoned_image<float>(size, 1));
    exercise::extend_edges(src.view().texture, 0, dst.view());
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::lighthouse, 1, {91, 61});
  show("before", before);
  for (const auto& [name, mode] : {std::pair{"wrap", cudaAddressModeWrap},
                                   {"mirror", cudaAddressModeMirror},
                                   {"clamp", cudaAddressModeClamp},
                                   {"border", cudaAddressModeBorder}}) {
    const TexturedPlanes src(before, exercise::describe_reading(mode));
    const DevicePlanes dst(poisoned_image<float>({before.width + 120, before.height + 120}, 1));
    exercise::extend_edges(src.view().texture, 60, dst.view());
    show(name, dst.download());
  }
}
