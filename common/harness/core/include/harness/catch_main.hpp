// Starts Catch2, whose v2 headers declare no Session outside the file that implements it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace harness {

int run_catch(int argc, const char* const* argv);

struct CatchCase {
  std::string file;
  std::string name;
};

// In the order of their declarations.
std::vector<CatchCase> catch_cases();

// Runs these cases for as long as `goes_on` returns true. It is told the place of each case that
// has ended, and whether Catch2 passed it.
int run_catch_cases(int argc, const char* const* argv, const std::vector<std::string>& names,
                    const std::function<bool(std::size_t, bool)>& goes_on);

}  // namespace harness
