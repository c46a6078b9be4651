#include "pardons.hpp"

#include <stdexcept>
#include <sys/text.hpp>

namespace mutate {

Pardons parse_pardons(const std::string& text) {
  Pardons pardons;
  std::string exercise;
  bool has_reason = false;
  for (const std::string& raw_line : sys::split(text, '\n')) {
    const std::string line = sys::trim(raw_line);
    if (sys::starts_with(line, "== ")) {
      exercise = line.substr(3);
      has_reason = false;
    } else if (line.empty() || line[0] == '#') {
      has_reason = !line.empty();
    } else if (exercise.empty() || !has_reason) {
      throw std::runtime_error("this mutant needs \"== NAME\" and \"# a reason\" above it: " +
                               line);
    } else {
      pardons[exercise].insert(line);
    }
  }
  return pardons;
}

}  // namespace mutate
