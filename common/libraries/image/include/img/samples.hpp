// Pictures painted by code, so that the workbook needs no photographs.
#pragma once

#include <img/image.hpp>

namespace img {

// Each has strong reds and blues, fine detail and smooth areas, and differs from its mirror images,
// so that a swapped channel, a flip or a sheared row is seen at once.
enum class Scene { balloons, lighthouse, marbles, fractal, stained_glass };

// RGB, and the same on every call. Scenes are composed for 3:2; other shapes show the middle part.
// The default size is odd so that its rows need padding and its edges fill no whole block.
Image8 sample_picture(Scene scene, int width = 601, int height = 401);

}  // namespace img
