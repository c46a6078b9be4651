// Looking through a stack along z. docs/dmem-operations.md is the manual.
#pragma once

#include <dmem/any_image.hpp>

namespace dmem {

// `max` and `min` pass over NaN; a NaN spoils `mean` and `sum`.
enum class Projection { max, min, mean, sum };

// Combines the slices of `from`. `to` has one plane for each channel of each frame, has any sample
// type, and must not overlap `from`. Does not wait.
void project(const AnyImage& from, const AnyImage& to, Projection projection,
             StreamRef stream = nullptr);

}  // namespace dmem
