// The conjugate symmetry of a real signal's half spectrum. Where the last index is 0 or n/2, the
// half holds both bins of each pair, so it is up to the program to keep them conjugate.
#pragma once

#include <cpu_device/inspect.hpp>
#include <vector>

namespace cpu_device::detail {

// `bins` are the packed real and imaginary parts of all the transform's half spectra.

// Takes the rounding errors out of each pair, so that a filter which magnifies them draws no
// report.
template <typename Real>
void make_symmetric(const Transform& transform, std::vector<Real>& bins);

// Reports pairs that differ by more than rounding.
template <typename Real>
void check_symmetry(const Transform& transform, const std::vector<Real>& bins);

}  // namespace cpu_device::detail
