// Puts an observer's findings into words.
#pragma once

#include <harness/observer.hpp>
#include <string>
#include <vector>

namespace harness::detail {

// The first few findings, and then the refusals that they do not explain, a line to an element.
// What is said of several lines of one file is told once.
std::vector<std::string> format_findings(const std::vector<Finding>& findings,
                                         const std::vector<Finding>& refusals);

}  // namespace harness::detail
