// Undo a known blur in every channel of a file, with a Wiener filter.
// Lesson: chapters/20-capstones#undoing-a-blur
//
// The point spread function (PSF) is a small one-channel TIFF, of 16-bit or float samples, with its
// centre at (w / 2, h / 2). It may have any brightness: scale it so that it adds up to 1. With H
// for its spectrum, multiply each bin of the image by
//
//   conj(H) / (|H|^2 + noise_ratio)
//
// The scene goes on beyond the image, and may be bright at the edges, so pad without a jump there.
//
// The tests blur a scene, and measure the root mean square (RMS) of the error that this makes. In
// each channel you may leave 25% of it, or 75% when there is noise or the edges are bright.
//
// The input is a TIFF of 16-bit or float samples, of any size and with any number of channels. The
// output is a TIFF of floats, of the same shape and in the same units. Do the work on the device,
// with FftPlan and your own kernels: make no more plans for seven channels than for two, and
// download no image but the one that imwrite fetches.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <dmem/dmem.hpp>
#include <stdexcept>
#include <string>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// TODO: your kernels.

void deblur_stack(const std::string& in_path, const std::string& psf_path,
                  const std::string& out_path, float noise_ratio) {
  // TODO: start from your convolution. The gains are different, and so is the padding.
}

}  // namespace exercise
