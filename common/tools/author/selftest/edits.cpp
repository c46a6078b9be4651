#include "edits.hpp"

#include <fmt/core.h>

#include <cctype>
#include <sys/text.hpp>

namespace runner {

std::vector<Variant> parse_variants(const std::string& text) {
  std::vector<Variant> variants;
  char previous = 0;
  for (const std::string& line : sys::split(text, '\n')) {
    const char kind = line.empty() ? '#' : line[0];
    if (sys::starts_with(line, "== ")) {
      variants.push_back({sys::trim(line.substr(3)), {}, {}});
    } else if (!variants.empty() && sys::starts_with(line, "says: ")) {
      variants.back().says.push_back(sys::trim(line.substr(6)));
    } else if (!variants.empty() && kind == '-') {
      if (previous != '-') variants.back().edits.emplace_back();
      variants.back().edits.back().old_text += line.substr(1) + "\n";
    } else if (kind == '+' && (previous == '-' || previous == '+')) {
      variants.back().edits.back().new_text += line.substr(1) + "\n";
    } else if (kind != '#') {
      throw std::runtime_error("this line is out of place: " + line);
    }
    previous = kind;
  }
  for (const Variant& variant : variants) {
    if (variant.edits.empty()) throw std::runtime_error(variant.name + " changes nothing");
  }
  return variants;
}

std::vector<std::pair<std::size_t, std::size_t>> find_ignoring_space(const std::string& text,
                                                                     const std::string& part) {
  const auto squeeze = [](const std::string& source, std::vector<std::size_t>& origins) {
    std::string squeezed;
    for (std::size_t i = 0; i < source.size(); ++i) {
      if (std::isspace(static_cast<unsigned char>(source[i])) != 0) continue;
      squeezed += source[i];
      origins.push_back(i);
    }
    return squeezed;
  };
  std::vector<std::size_t> origins;
  std::vector<std::size_t> unused;
  const std::string haystack = squeeze(text, origins);
  const std::string needle = squeeze(part, unused);
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (auto at = haystack.find(needle); !needle.empty() && at != std::string::npos;
       at = haystack.find(needle, at + 1)) {
    places.emplace_back(origins[at], origins[at + needle.size() - 1] + 1);
  }
  return places;
}

std::string apply_edits(std::string solution, const Variant& variant) {
  for (const Variant::Edit& edit : variant.edits) {
    const auto places = find_ignoring_space(solution, edit.old_text);
    if (places.size() != 1) {
      throw std::runtime_error(
          fmt::format("this must be in the solution once, and is there {} times:\n{}",
                      places.size(), edit.old_text));
    }
    const auto [begin, end] = places[0];
    solution.replace(begin, end - begin, sys::trim(edit.new_text));
  }
  return solution;
}

}  // namespace runner
