#include "remarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

namespace harness::detail {
namespace {

constexpr std::size_t most_remarks_shown = 3;

struct Group {
  Remark first;
  std::vector<std::string> other_lines;
};

std::string file_of(const Remark& remark) {
  return remark.place.substr(0, remark.place.rfind(':'));
}

std::vector<Group> grouped(const std::vector<Remark>& remarks) {
  std::vector<Group> groups;
  for (const Remark& remark : remarks) {
    const auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& known) {
      if (known.first.title != remark.title) return false;
      if (known.first.place == remark.place) return known.first.detail == remark.detail;
      return file_of(known.first) == file_of(remark);
    });
    if (group == groups.end()) {
      groups.push_back({remark, {}});
      continue;
    }
    const std::string line = remark.place.substr(remark.place.rfind(':') + 1);
    std::vector<std::string>& lines = group->other_lines;
    if (remark.place != group->first.place && std::count(lines.begin(), lines.end(), line) == 0) {
      lines.push_back(line);
    }
  }
  return groups;
}

void tell(std::vector<std::string>& lines, const std::vector<Remark>& remarks) {
  const std::vector<Group> groups = grouped(remarks);
  for (std::size_t i = 0; i < groups.size() && i < most_remarks_shown; ++i) {
    const auto& [remark, other_lines] = groups[i];
    lines.push_back(remark.place.empty() ? remark.title : remark.place + ": " + remark.title);
    if (!remark.detail.empty()) {
      lines.push_back("  " + sys::replace_all(remark.detail, "\n", "\n  "));
    }
    if (!other_lines.empty()) {
      lines.push_back(fmt::format("  also at line{} {}", other_lines.size() > 1 ? "s" : "",
                                  sys::join(other_lines, ", ")));
    }
  }
  if (groups.size() > most_remarks_shown) {
    lines.push_back(fmt::format("(and {} more)", groups.size() - most_remarks_shown));
  }
}

}  // namespace

std::vector<std::string> tell_remarks(const std::vector<Remark>& findings,
                                      const std::vector<Remark>& refusals) {
  std::vector<Remark> unexplained;
  for (const Remark& refusal : refusals) {
    const auto explains = [&](const Remark& finding) {
      return finding.place == refusal.place && sys::contains(finding.detail, refusal.detail);
    };
    if (std::none_of(findings.begin(), findings.end(), explains)) unexplained.push_back(refusal);
  }
  std::vector<std::string> lines;
  tell(lines, findings);
  tell(lines, unexplained);
  return lines;
}

}  // namespace harness::detail
