// The median filter. docs/dmem-operations.md is its manual.
#pragma once

#include <dmem/any_image.hpp>
#include <dmem/border.hpp>

namespace dmem {

// The median of side x side pixels, where `side` is 3, 5 or 7. NaN counts as infinity. `to` has the
// shape and sample type of `from`, and must not overlap it. Does not wait.
void median(const AnyImage& from, const AnyImage& to, int side, Border border = Border::replicate,
            StreamRef stream = nullptr);

}  // namespace dmem
