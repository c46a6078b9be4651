// The smallest or largest sample in a rectangle around each pixel. docs/dmem-operations.md is the
// manual.
//
// The rectangle's sides are odd and at most 255. `to` has the shape and sample type of `from`. NaN
// is passed over, unless the whole rectangle is NaN. No function waits.
#pragma once

#include <dmem/any_image.hpp>
#include <dmem/border.hpp>

namespace dmem {

// The smallest, and the largest. `to` must not overlap `from`.
void erode(const AnyImage& from, const AnyImage& to, int w, int h,
           Border border = Border::replicate, StreamRef stream = nullptr);
void dilate(const AnyImage& from, const AnyImage& to, int w, int h,
            Border border = Border::replicate, StreamRef stream = nullptr);

// Erodes and then dilates, which removes small bright things. `to` may be `from`.
void opening(const AnyImage& from, const AnyImage& to, int w, int h,
             Border border = Border::replicate, StreamRef stream = nullptr);

// Dilates and then erodes, which fills small dark things. `to` may be `from`.
void closing(const AnyImage& from, const AnyImage& to, int w, int h,
             Border border = Border::replicate, StreamRef stream = nullptr);

}  // namespace dmem
