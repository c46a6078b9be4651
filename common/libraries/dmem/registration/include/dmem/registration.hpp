// Finding how far a picture has moved, by phase correlation. docs/dmem-operations.md is the manual.
#pragma once

#include <dmem/any_image.hpp>
#include <vector>

namespace dmem {

// How far the content lies to the right of and below that of the reference, in pixels. To undo it,
// warp with Transform::translation(-x, -y).
struct Shift {
  double x;
  double y;
  double response;  // 1 for the same picture, and the lower the less alike they are
};

// One for each plane of `images`. `reference` is one plane of the same width and height, which are
// at least 8. A sample that is NaN counts as the plane's mean. Waits for the device.
std::vector<Shift> find_shifts(const AnyImage& reference, const AnyImage& images,
                               StreamRef stream = nullptr);

}  // namespace dmem
