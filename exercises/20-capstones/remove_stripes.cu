// Find the periodic noise in each channel of a file, and cut it out of the spectrum.
// Lesson: chapters/20-capstones#removing-stripes
//
// Each channel has up to two waves of its own on top of the scene, in any direction. In the
// spectrum, they lie at least 12 bins from (0, 0) and 8 from each other. A wave's strongest bin is
// over 4 times as strong as any on the square ring 4 bins away from it. Within 8 bins of (0, 0),
// in any direction, the scene may have slow waves of its own that stand out as much. Those must
// stay. Further out it has none.
//
// Errors are measured as a root mean square (RMS), in each channel. You may leave 25% of the error
// that the waves make, or 50% when they do not fit a whole number of times into the image. A
// channel with only its scene may change by 5% of its standard deviation.
//
// The input is a TIFF of 16-bit or float samples, of any size and with any number of channels. The
// output is a TIFF of floats, of the same shape and in the same units. Do the work on the device,
// with FftPlan and your own kernels: make no more plans for seven channels than for two, and
// download no image but the one that imwrite fetches.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstdint>
#include <dmem/dmem.hpp>
#include <string>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// TODO: your kernels.

void remove_stripes(const std::string& in_path, const std::string& out_path) {
  // TODO: transform, find the spikes, cut a notch around each, and transform back.
}

}  // namespace exercise
