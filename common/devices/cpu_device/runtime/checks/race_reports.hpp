// Puts a race within a launch into words, with its likeliest cure.
#pragma once

#include "access.hpp"
#include "marks.hpp"

namespace cpu_device::detail {

struct Race {
  Access access;
  const Allocation* allocation;
  Mark mine;
  Mark theirs;
  bool theirs_wrote;
  bool is_own_update = false;    // several writers have each read these bytes too
  const char* advice = nullptr;  // in place of the usual
};

void report_race(const Race& race);

}  // namespace cpu_device::detail
