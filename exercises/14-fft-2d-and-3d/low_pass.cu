// Blur an image by turning down its high frequencies.
// Lesson: chapters/14-fft-2d-and-3d#filtering
//
// Go there with one R2C transform and back with one C2R. In between, a kernel multiplies each bin
// by
//
//   exp(-2 * pi^2 * sigma^2 * (fx^2 + fy^2))
//
// where fx and fy are its frequencies in cycles per pixel. The image keeps its mean brightness.
// Do not pad: here, opposite edges are allowed to bleed into each other. A launch that fails must
// throw. Allocate no more than a whole spectrum would take, and wait for the work before the plans
// are destroyed.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cufft.h>

#include <cstddef>
#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <owners.hpp>

namespace exercise {

constexpr float pi = 3.14159265f;

// `width` and `height` are the image's.
__global__ void damp(cufftComplex* spectrum, int width, int height, float sigma) {
  // TODO: find this thread's bin and its two frequencies, and multiply it.
}

// `image` is packed device memory, and receives the result. `sigma` is in pixels.
void low_pass(float* image, int width, int height, float sigma) {
  // TODO: make room for the half spectrum, and two plans. Transform, damp, and transform back.
}

}  // namespace exercise
