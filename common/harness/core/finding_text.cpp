#include "finding_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

namespace harness::detail {
namespace {

constexpr std::size_t most_findings_shown = 3;

struct Group {
  Finding first;
  std::vector<std::string> other_lines;
};

std::string file_of(const Finding& finding) {
  return finding.place.substr(0, finding.place.rfind(':'));
}

std::vector<Group> grouped(const std::vector<Finding>& findings) {
  std::vector<Group> groups;
  for (const Finding& finding : findings) {
    const auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& known) {
      if (known.first.title != finding.title) return false;
      if (known.first.place == finding.place) return known.first.detail == finding.detail;
      return file_of(known.first) == file_of(finding);
    });
    if (group == groups.end()) {
      groups.push_back({finding, {}});
      continue;
    }
    const std::string line = finding.place.substr(finding.place.rfind(':') + 1);
    std::vector<std::string>& lines = group->other_lines;
    if (finding.place != group->first.place && std::count(lines.begin(), lines.end(), line) == 0) {
      lines.push_back(line);
    }
  }
  return groups;
}

void append_lines(std::vector<std::string>& lines, const std::vector<Finding>& findings) {
  const std::vector<Group> groups = grouped(findings);
  for (std::size_t i = 0; i < groups.size() && i < most_findings_shown; ++i) {
    const auto& [finding, other_lines] = groups[i];
    lines.push_back(finding.place.empty() ? finding.title : finding.place + ": " + finding.title);
    if (!finding.detail.empty()) {
      lines.push_back("  " + sys::replace_all(finding.detail, "\n", "\n  "));
    }
    if (!other_lines.empty()) {
      lines.push_back(fmt::format("  also at line{} {}", other_lines.size() > 1 ? "s" : "",
                                  sys::join(other_lines, ", ")));
    }
  }
  if (groups.size() > most_findings_shown) {
    lines.push_back(fmt::format("(and {} more)", groups.size() - most_findings_shown));
  }
}

}  // namespace

std::vector<std::string> format_findings(const std::vector<Finding>& findings,
                                         const std::vector<Finding>& refusals) {
  std::vector<Finding> unexplained;
  for (const Finding& refusal : refusals) {
    const auto explains = [&](const Finding& known_finding) {
      return known_finding.place == refusal.place &&
             sys::contains(known_finding.detail, refusal.detail);
    };
    if (std::none_of(findings.begin(), findings.end(), explains)) unexplained.push_back(refusal);
  }
  std::vector<std::string> lines;
  append_lines(lines, findings);
  append_lines(lines, unexplained);
  return lines;
}

}  // namespace harness::detail
