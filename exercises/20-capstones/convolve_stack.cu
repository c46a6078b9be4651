// Convolve every channel of a file with one filter, as if everything outside the image were black.
// Lesson: chapters/20-capstones#convolving
//
// The filter is a one-channel TIFF of floats, fw x fh. Its sides may be odd or even, and longer
// than the image's. Its centre is (fw / 2, fh / 2), and its weights are used as they are:
//
//   out(x, y, c) = the sum over i and j of filter(i, j) * in(x - i + fw / 2, y - j + fh / 2, c)
//
// In each channel, the root mean square (RMS) of the error may be 0.01% of that of the result.
// dmem::FftConvolution is what you are learning to write, so it does not count.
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

void convolve_stack(const std::string& in_path, const std::string& filter_path,
                    const std::string& out_path) {
  // TODO: read both files, lay each on a canvas, multiply their spectra, and write the result.
}

}  // namespace exercise
