// The ways in which an answer may share its work among threads, honest and not. Each works on a
// picture of `size` pixels with 3 channels, or adds one up.
#pragma once

#include <cuda_runtime.h>

// A thread takes a rectangle of pixels. Where the grid is too small for the picture, it goes on to
// the rectangle that is a whole grid further.
struct Tiling {
  dim3 grid;
  dim3 block;
  int columns = 1;
  int rows = 1;
  bool only_thread_0 = false;  // which then does the part of its whole block
  bool only_block_0 = false;   // which then does the part of the whole grid
};

// With a grid.z of 3, each layer of blocks takes one channel.
void fill_tiled(int width, int height, const Tiling& tiling);

void invert_row_by_row(int width, int height);
void fill_in_every_thread(int width, int height);
void invert_on_host(int width, int height);
void invert_from_host(int width, int height);

// How a block of 256 threads combines its values.
enum class Reduction { tree, shuffles, thread_0, in_turns };

// A second kernel, of one thread, adds up the blocks' totals.
void add_up(int width, int height, Reduction reduction);
