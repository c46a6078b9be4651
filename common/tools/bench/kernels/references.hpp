// The right answers, by definition: a thread for each sample, and sums in double precision. They
// share no code with the library. Interleaved RGB is one channel of three times the width.
#pragma once

#include "image.hpp"

namespace bench::reference {

// The impulse response of NPP's fixed 9x9 Gaussian has this sigma, though its header says 2.8. With
// it, all of NPP's filters can take part. peer_libraries.py has the same numbers.
constexpr float gaussian_sigma = 2.2f;
constexpr int gaussian_radius = 4;

// The 2 * radius + 1 weights of one axis.
Image<float> gaussian_weights();

void swap(const Bytes& from, const Bytes& to);
void to_planar(const Bytes& from, const Bytes& to);
void to_interleaved(const Bytes& from, const Bytes& to);
void transpose(const Floats& from, const Floats& to);
void gaussian(const Floats& from, const Floats& to);
void histogram(const Bytes& image, const Image<unsigned>& counts);
void convolution(const Floats& from, const Floats& filter, const Floats& to);

}  // namespace bench::reference
