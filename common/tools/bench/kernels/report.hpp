// The three forms of a report. docs/commands.md describes them.
#pragma once

#include "results.hpp"

namespace bench {

std::string table_text(const Report& report);
std::string json_text(const Report& report);

// Bars for the first size that each work was timed at.
std::string chart_svg(const Report& report);

// Adds what peers.py printed to the results that it belongs to.
void add_peers_json(Report& report, const std::string& text);

}  // namespace bench
