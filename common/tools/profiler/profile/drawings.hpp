// The drawings of a profile's page, as HTML. page_style.hpp has their classes.
#pragma once

#include "counts.hpp"

namespace profiler {

// One warp's addresses, over the sectors of global memory or the banks of shared memory.
std::string drawing_of(const Request& request, const Launch& launch);

// A row for the host, and one for each stream.
std::string drawing_of(const Timeline& timeline);

}  // namespace profiler
