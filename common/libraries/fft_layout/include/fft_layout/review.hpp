// What cuFFT makes of a layout: whether it refuses it, and what goes wrong if it does not.
#pragma once

#include <fft_layout/layout.hpp>

namespace fft_layout {

struct Problem {
  enum class Kind {
    refused,   // cufftPlanMany returns an error
    overlap,   // it succeeds, and two points that need elements of their own share one
    in_place,  // it succeeds, and results land on input that may not have been read yet
  };

  Kind kind;
  std::string message;
};

struct Review {
  std::vector<Problem> problems;
  std::vector<std::string> notes;  // worth knowing, and no mistake

  bool accepted() const {
    return problems.empty() || problems.front().kind != Problem::Kind::refused;
  }
};

// Throws std::invalid_argument for a layout too large or too tangled to be worked out quickly.
Review review(const Layout& layout);

}  // namespace fft_layout
