// The right answers, by definition: a thread for each sample, and sums in double precision. They
// share no code with the library. Interleaved pixels are one channel of `ch` times the width.
#pragma once

#include <array>
#include <string>

#include "image.hpp"

namespace bench::reference {

// At a radius of 4 it is 2.2, the sigma of NPP's fixed 9x9 Gaussian as its impulse response shows
// it, so that all of NPP's filters can take part. peer_works.py has the same numbers as this file.
constexpr float gaussian_sigma(int radius) { return 0.55f * static_cast<float>(radius); }

// Takes a pixel of the output to its place in the input, row by row.
using Matrix = std::array<double, 9>;

// The 2 * radius + 1 weights of one axis.
Image<float> gaussian_weights(int radius);

void swap(const Samples& from, const Samples& to, int ch);
void to_planar(const Samples& from, const Samples& to);
void to_interleaved(const Samples& from, const Samples& to);
void transpose(const Samples& from, const Samples& to);

void scale(const Samples& from, const Samples& to, double factor);
void threshold(const Samples& from, const Samples& to, double level);
void add_or_divide(const Samples& a, const Samples& b, const Samples& to, bool divides);
void project(const Samples& from, const Samples& to, bool takes_mean);
void histogram(const Bytes& image, const Image<unsigned>& counts);

// Minimum, maximum, mean and deviation.
std::array<double, 4> statistics(const Samples& image);

// Beyond the edge, the edge repeats.
void gaussian(const Samples& from, const Samples& to, int radius);
void median(const Samples& from, const Samples& to, int side);
void erode_or_dilate(const Samples& from, const Samples& to, int side, bool dilates);
void resize(const Samples& from, const Samples& to, const std::string& how);

// Beyond the edge, the image is zero.
void convolution(const Floats& from, const Floats& filter, const Floats& to);
void warp(const Samples& from, const Samples& to, const Matrix& back, const std::string& how);

// Pixels that share an edge belong together. It works on the host.
void label(const Bytes& mask, const dmem::D_data<std::int32_t>& labels);
void distance(const Bytes& mask, const Floats& distances);

}  // namespace bench::reference
