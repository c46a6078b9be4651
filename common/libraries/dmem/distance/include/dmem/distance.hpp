// The Euclidean distance transform. docs/dmem-operations.md is its manual.
#pragma once

#include <dmem/any_image.hpp>

namespace dmem {

// The exact distance, in pixels, from each pixel to the nearest 0 in its plane of `mask`; infinity
// if there is none. `distances` has the shape of `mask`, whose sides are at most 32,768. Does not
// wait.
void distance_transform(const AnyImage& mask, const detail::PlanesOf<float>& distances,
                        StreamRef stream = nullptr);

}  // namespace dmem
