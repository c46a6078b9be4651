#include "trial.hpp"

namespace ocl_recorder {

Trial& trial() {
  static auto* current = new Trial;
  return *current;
}

void report(const sys::Finding& finding) {
  for (const sys::Finding& known : trial().findings) {
    if (known.place == finding.place && known.title == finding.title) return;
  }
  trial().findings.push_back(finding);
}

void report(const sys::Stack& where, const std::string& title, const std::string& detail) {
  report({where.user_line(), title, detail});
}

std::string at(const sys::Stack& where) {
  const std::string place = where.user_line();
  return place.empty() ? "" : " at " + place.substr(place.rfind('/') + 1);
}

}  // namespace ocl_recorder
