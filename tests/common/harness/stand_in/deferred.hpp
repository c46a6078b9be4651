// Takes the place of the trial, for code that calls harness::fail_at_end or mark_wrong_sample.
#pragma once

#include <string>

// The messages since the last call.
std::string take_deferred();
