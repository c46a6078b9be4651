// One layout beside another that was wanted. cuFFT must accept both.
#pragma once

#include <fft_layout/layout.hpp>

namespace fft_layout {

// The arguments of `yours` to change, such as "idist", "inembed[1]" or "placement". Empty if both
// do the same to the same elements: what cuFFT ignores or multiplies together is no difference.
std::vector<std::string> differences(const Layout& yours, const Layout& wanted);

// A sentence for each, such as "idist is 49, and should be 7. It is ...", then both index formulas
// and the cells of a side that differs, in 76 columns. Empty if there is no difference.
std::string draw_difference(const Layout& yours, const Layout& wanted);

}  // namespace fft_layout
