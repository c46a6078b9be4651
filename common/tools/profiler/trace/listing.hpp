// The steps of a trace as text.
#pragma once

#include "events.hpp"

namespace profiler {

struct Listing {
  std::string text;
  bool is_complete = true;  // nothing is left out that --all would show
};

// `wrong_noun` is "pixel" or "element".
Listing listing_of(const Trace& trace, const Launch& launch, bool is_warp, bool shows_all,
                   const std::string& wrong_noun);

}  // namespace profiler
