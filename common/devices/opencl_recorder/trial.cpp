#include "trial.hpp"

namespace ocl_recorder {

Trial& trial() {
  static auto* current = new Trial;
  return *current;
}

void report(const sys::Stack& where, const std::string& title, const std::string& detail) {
  const std::string place = where.user_line();
  for (const sys::Finding& finding : trial().findings) {
    if (finding.place == place && finding.title == title) return;
  }
  trial().findings.push_back({place, title, detail});
}

std::string at(const sys::Stack& where) {
  const std::string place = where.user_line();
  return place.empty() ? "" : " at " + place.substr(place.rfind('/') + 1);
}

}  // namespace ocl_recorder
