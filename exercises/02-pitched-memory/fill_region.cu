// Clear a rectangle of a float image to zero, and fill one with any value.
// Lesson: chapters/02-pitched-memory#setting-bytes
//
// The image is device memory, with one float for each pixel. The rectangle is `width` x `height`
// pixels, starts at (left, top), and lies inside the image. Nothing outside it may change.
// fill_rectangle throws if its launch is refused.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstddef>
#include <dmem/cuda_check.hpp>

namespace exercise {

void clear_rectangle(float* image, std::size_t pitch_bytes, int left, int top, int width,
                     int height) {
  // TODO: one call of the runtime, and no kernel.
}

void fill_rectangle(float* image, std::size_t pitch_bytes, int left, int top, int width, int height,
                    float value) {
  // TODO: write a kernel above this function, launch it here, and check with cudaGetLastError.
}

}  // namespace exercise
