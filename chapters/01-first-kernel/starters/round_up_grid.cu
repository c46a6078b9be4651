// Brighten any number of samples.
// Lesson: chapters/01-first-kernel#blocks-and-the-grid
//
// The threads must share the work: a large count must keep at least 400 of them busy, in more than
// one block, and no thread may take its whole block's part.
//
// TODO: this works for exactly one block of 256 samples. Make it work for any `count` from 0 to a
// billion. Nothing after the last sample may be touched, and a count of 0 is not an error.
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

// The fewest blocks of `block_size` threads that give each of `count` samples a thread.
int blocks_for(int count, int block_size) { return 1; }

__global__ void add_light(std::uint8_t* samples, int count, int amount) {
  const int i = threadIdx.x;
  const int brighter = samples[i] + amount;
  samples[i] = brighter < 255 ? brighter : 255;
}

// `samples` is device memory. Adds `amount`, which is 0 to 255, to each, and stops at white.
void brighten(std::uint8_t* samples, int count, int amount) {
  const int block_size = 256;
  add_light<<<blocks_for(count, block_size), block_size>>>(samples, count, amount);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
