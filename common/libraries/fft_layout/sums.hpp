// Finds counters whose weighted sum is a given number. Every question about who touches an element
// is of this kind, so none of them walks through a buffer.
#pragma once

#include <fft_layout/layout.hpp>
#include <functional>

namespace fft_layout::detail {

// A counter from `least` to `most`, times `step`. Any of them may be negative.
struct Term {
  Index least;
  Index most;
  Index step;
};

// Offers `accept` the counters of each solution until it returns true, and says whether it did.
// Throws std::invalid_argument after a million tries; terms that nest take a handful.
bool find_sum(const std::vector<Term>& terms, Index sum,
              const std::function<bool(const Indices&)>& accept);

}  // namespace fft_layout::detail
