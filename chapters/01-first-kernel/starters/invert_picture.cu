// Invert a picture with a two-dimensional launch.
// Lesson: chapters/01-first-kernel#two-dimensions
//
// A pixel is three bytes: red, green, blue. Rows lie end to end. In the negative, every sample is
// 255 less the original's, so black turns white and blue sky turns orange. `src` stays as it is.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

__global__ void invert(const std::uint8_t* src, std::uint8_t* dst, int width, int height) {
  // TODO: find this thread's x and y, and leave if they lie outside the picture.

  // TODO: find the pixel's first byte, and invert its three samples.
}

// Both pointers are device memory. Each side is 1 to 40,000 pixels, and all the bytes can be
// counted in an int. Launches in two dimensions, and throws if the launch is refused.
void invert_picture(const std::uint8_t* src, std::uint8_t* dst, int width, int height) {
  // TODO: choose a block, work out the grid, launch, and check.
}

}  // namespace exercise
