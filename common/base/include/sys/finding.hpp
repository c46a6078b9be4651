// What a check has to say about a line of the user's code: a mistake, a refused call or a warning.
#pragma once

#include <string>

namespace sys {

struct Finding {
  std::string place;    // "FILE:LINE", or empty when unknown
  std::string title;    // "read of row padding"
  std::string detail;   // a sentence with the numbers
  std::string check{};  // the name that --allow takes, if it is one of the CPU device's checks
};

}  // namespace sys
