// Find how far each channel of a file lies from channel 0, by phase correlation, and move it back.
// Lesson: chapters/20-capstones#lining-up-channels
//
// Return one Shift for each channel, exact to the pixel, beginning with {0, 0}. Write
//
//   out(x, y, c) = in(x + dx, y + dy, c), or 0 where that lies outside the image
//
// The channels show one scene, through frames that are up to a sixth of a side apart in any
// direction. Each has its own brightness and noise. The lighting may be very uneven, and does not
// move with the scene. The scene may be soft, so that the frame's edges are the sharpest thing in
// it. It may also be one bead on black, with no noise, so that some bins are exactly 0. Light may
// leak in at any edge. To find the peaks, you may download a few numbers for each row, column or
// block.
//
// The input is a TIFF of 16-bit or float samples, of any size and with any number of channels. The
// output is a TIFF of floats, of the same shape and in the same units. Do the work on the device,
// with FftPlan and your own kernels: make no more plans for seven channels than for two, and
// download no image but the one that imwrite fetches.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
// Only the search for the peaks may give a thread a row or a column.
#include <algorithm>
#include <dmem/dmem.hpp>
#include <string>
#include <vector>

#include "each_sample.hpp"
#include "shift.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// TODO: your kernels.

std::vector<Shift> align_channels(const std::string& in_path, const std::string& out_path) {
  // TODO: fade the edges, compare the phases, find the peaks, and move the channels.
  return {};
}

}  // namespace exercise
