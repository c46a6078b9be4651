// Sort interleaved pixels into planes, and back again, with kernels.
// Lesson: chapters/08-planar-images#reordering-on-the-device
//
// Both images are in device memory, and each has its own pitch. The interleaved one has planes.h
// rows of planes.w pixels, and a pixel is planes.ch samples of 16 bits: any number from 1 up.
// Leave the source as it is, and throw if a launch is refused.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

namespace exercise {

using Sample = std::uint16_t;
using Planes = dmem::D_data<Sample>;

// TODO: write a kernel for each direction.

void to_planar(const Sample* pixels, std::size_t pitch_bytes, Planes planes) {
  // TODO: launch the first, and check the launch.
}

void to_interleaved(Planes planes, Sample* pixels, std::size_t pitch_bytes) {
  // TODO: and the second.
}

}  // namespace exercise
