// The values that a lane loads and stores, as text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace profiler {

// `type` is as PTX names it, and `bytes` the size of all the elements. PTX does not say whether an
// integer has a sign, and copies a small struct as an integer, so that much is a guess.
std::string value_text(const std::vector<std::uint64_t>& elements, const std::string& type,
                       int bytes);

}  // namespace profiler
