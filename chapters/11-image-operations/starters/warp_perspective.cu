// Show a picture as a camera would see it from somewhere else.
// Lesson: chapters/11-image-operations#working-backwards
//
// Read chapters/11-image-operations/include/homography.hpp first: it defines the mapping, and has
// inverse().
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <dmem/dmem.hpp>
#include <stdexcept>

#include "each_sample.hpp"
#include "homography.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// Pixel (x, y) of dst shows the point (u, v) of src that dst_to_src takes it to, filtered linearly.
// Whole coordinates are pixel centres, so src covers u from -0.5 to src.w - 0.5, and v likewise.
// Where (u, v) is outside that, or W is not positive, dst gets `background`. On the very edge,
// where rounding decides, a point may count as either.
__global__ void warp_samples(D_data<float> src, D_data<float> dst, Homography dst_to_src,
                             float background) {
  // TODO
}

// src_to_dst says where each point of src is to appear. dst is open, and may be of any size. src
// may arrive with either filter, and you may change it. Throws std::invalid_argument if they are
// the same image, or differ in their number of channels.
void warp(D_mem<float>& src, D_mem<float>& dst, const Homography& src_to_dst, float background) {
  if (&src == &dst) throw std::invalid_argument("a warp cannot work in place");
  if (src.d_data.ch != dst.d_data.ch) throw std::invalid_argument("the channel counts differ");
  // TODO: prepare the texture and the mapping, launch, and check the launch.
}

}  // namespace exercise
