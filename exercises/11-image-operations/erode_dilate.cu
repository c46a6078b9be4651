// Shrink bright shapes (erode), grow them (dilate), and do both to remove bright specks.
// Lesson: chapters/11-image-operations#neighbours
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstdint>
#include <dmem/dmem.hpp>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

enum class Keep { smallest, largest };

// dst(x, y) is the smallest or largest sample of its channel in a disc: all src(x + i, y + j) with
// i * i + j * j <= radius * radius. The part of the disc outside the image does not count.
__global__ void search_disc(D_data<std::uint8_t> src, D_data<std::uint8_t> dst, int radius,
                            Keep keep) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= dst.w || y >= dst.h) return;

  // TODO
}

void filter(const D_mem<std::uint8_t>& src, D_mem<std::uint8_t>& dst, int radius, Keep keep) {
  open_like(dst, src);
  search_disc<<<grid_for(dst), sample_block()>>>(src.d_data, dst.d_data, radius, keep);
  CUDA_CHECK(cudaGetLastError());
}

void erode(const D_mem<std::uint8_t>& src, D_mem<std::uint8_t>& dst, int radius) {
  filter(src, dst, radius, Keep::smallest);
}

void dilate(const D_mem<std::uint8_t>& src, D_mem<std::uint8_t>& dst, int radius) {
  filter(src, dst, radius, Keep::largest);
}

// Erodes and then dilates, which is called an opening. Whatever is too small to hold the disc
// vanishes, and the rest grows back. The result replaces `image`.
void remove_specks(D_mem<std::uint8_t>& image, int radius) {
  // TODO: once the kernel is right, this is still wrong.
  erode(image, image, radius);
  dilate(image, image, radius);
}

}  // namespace exercise
