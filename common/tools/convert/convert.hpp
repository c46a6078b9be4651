// One file into another, with nothing lost in silence.
#pragma once

#include <img/files.hpp>

namespace convert {

struct Request {
  std::string in;
  std::string out;
  img::ReadOptions reading;
  img::WriteOptions writing;
  std::optional<img::SampleType> type;  // round and clamp to this
  bool rgb = false;                     // as the demos see it
  bool no_table = false;                // leave out the colour table, and any inversion
};

struct Report {
  img::Description written;
  std::vector<std::string> notes;  // what IN holds and OUT does not
};

// Throws where samples would be lost that the request did not give up. As in the library's
// messages, an option that would help is named as `name=value`.
Report run(const Request& request);

}  // namespace convert
