// Mark the bright samples of an image, and count them in the same kernel.
// Lesson: chapters/11-image-operations#many-threads-one-number
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstdint>
#include <dmem/dmem.hpp>
#include <vector>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// The mask is 255 where src is greater than `level`, and 0 elsewhere. `counts` is a single row,
// whose element counts.val(c) goes up by one for each 255 in channel c.
__global__ void mark_and_count(D_data<std::uint16_t> src, int level, D_data<std::uint8_t> mask,
                               D_data<unsigned> counts) {
  // TODO
}

// Fills the mask on the device, and returns the count of each channel. Only the counts travel to
// the host.
std::vector<unsigned> threshold(const D_mem<std::uint16_t>& src, int level,
                                D_mem<std::uint8_t>& mask) {
  open_like(mask, src);
  const int channels = src.d_data.ch;
  D_mem<unsigned> counts;
  counts.open_1d(channels);

  // TODO: get the counts ready, launch, check the launch, and fetch them.
  return std::vector<unsigned>(channels);
}

}  // namespace exercise
