// NPP's ways of doing each piece of work. There are none for a type or a number of channels that
// NPP lacks. Where it is not installed, no_npp.cpp takes the place of npp.cpp. The images must
// outlive the contenders.
#pragma once

#include "race.hpp"

namespace bench::npp {

bool is_installed();

Contenders swap(const Samples& from, const Samples& to, int ch);
Contenders to_planar(const Samples& from, const Samples& to);
Contenders to_interleaved(const Samples& from, const Samples& to);
Contenders transpose(const Samples& from, const Samples& to);
Contenders histogram(const Bytes& image, unsigned* counts);
Contenders statistics(const Samples& image);
Contenders gaussian(const Samples& from, const Samples& to, int radius);
Contenders median(const Samples& from, const Samples& to, int side);
Contenders erode(const Samples& from, const Samples& to, int side);
Contenders resize(const Samples& from, const Samples& to, const std::string& how);
Contenders warp(const Samples& from, const Samples& to, const double (&forward)[3][3]);
Contenders label(const Bytes& mask);
Contenders distance(const Bytes& mask, const Floats& distances);

}  // namespace bench::npp
