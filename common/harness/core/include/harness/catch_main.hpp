// Starts Catch2, whose v2 headers declare no Session outside the file that implements it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace harness {

int run_catch(int argc, const char* const* argv);

// In the order of their declarations.
std::vector<std::string> catch_case_names();

// Runs these cases until one fails, and calls on_pass with the place of each that does not.
int run_catch_cases(int argc, const char* const* argv, const std::vector<std::string>& names,
                    const std::function<void(std::size_t)>& on_pass);

}  // namespace harness
