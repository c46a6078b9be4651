// Resize and rotate a planar image of floats.
// Lesson: chapters/09-textures#resizing-and-rotating
//
// src has a texture with the linear filter. Read it only with src.tex(x, y, c): the tests leave
// src.ptr null. dst has the same channels, and a size of its own. Throw if a launch is refused.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cmath>
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

namespace exercise {

using Planes = dmem::D_data<float>;

// TODO: write the two kernels, each with a thread for every pixel of dst.

// Stretches src to fill dst, outer edge to outer edge.
void resize(Planes src, Planes dst) {
  // TODO: launch the first.
}

// Turns src clockwise about its middle, which lands on the middle of dst. A pixel becomes 0 if it
// comes from outside src: from an x below -0.5 or above src.w - 0.5, or likewise in y. On the very
// edge, where rounding decides, it may count as either.
void rotate(Planes src, Planes dst, float angle_radians) {
  // TODO: launch the second.
}

}  // namespace exercise
