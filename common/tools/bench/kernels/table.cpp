// The report as text of 80 columns.
#include <fmt/core.h>

#include <map>
#include <set>

#include "report.hpp"

namespace bench {
namespace {

std::string result_text(const Result& result) {
  std::string text = fmt::format("\n{}, {}\n", work_kind(result.work).title(), result.size.text());
  const std::optional<double> our_ms = result.ms(ours);
  for (const Entry& entry : result.entries) {
    text +=
        fmt::format("  {:<8}{:<32}", entry.library, entry.call + (entry.is_compared ? "" : " *"));
    if (!entry.fault.empty()) {
      text += fmt::format("{}\n{:10}{}", entry.is_ours() ? "WRONG" : "left out", "", entry.fault);
    } else if (!entry.timing) {
      text += "right";
    } else {
      const auto [median, low, high] = *entry.timing;
      text += fmt::format("{:9.4f} ms {:>8} spread", median,
                          fmt::format("{:.1f}%", 100 * (high - low) / median));
      if (our_ms) text += fmt::format("{:8.2f}x", median / *our_ms);
    }
    text += "\n";
  }
  return text;
}

// The best and the worst of each operation at the first size, so that no slow case hides in a
// sweep.
std::string ranges_text(const Report& report) {
  std::map<std::string, std::map<double, std::string>> families;
  std::set<std::string> seen;
  for (const Result& result : report.results) {
    const std::optional<double> over_copy = result.over_copy();
    if (!over_copy || !seen.insert(result.work).second) continue;
    families[work_kind(result.work).family][*over_copy] = result.work;
  }
  std::string text;
  for (const auto& [family, works] : families) {
    if (works.size() < 2) continue;
    text += fmt::format("  {:6.2f}x {:<28}{:6.2f}x {}\n", works.begin()->first,
                        works.begin()->second, works.rbegin()->first, works.rbegin()->second);
  }
  return text.empty() ? "" : "\nThe best and the worst of each operation, over its copy\n" + text;
}

std::string target_text(const Target& target) {
  static const std::map<std::string, const char*> words = {
      {"over_copy", "a copy's time"},    {"speed_up", "the best peer's speed"},
      {"over_cuda", "that in OpenCL"},   {"odd_size", "a pixel, odd size"},
      {"npp_speed_up", "NPP's speed"},   {"over_float", "the time with floats"},
      {"share_of_copy", "two-way rate"},
  };
  return fmt::format("  {:<7}{:<24}{:6.2f}x {:<23}({} {:.2f})\n",
                     target.is_met() ? "met" : "MISSED", work_kind(target.work).title(),
                     target.value, words.at(target.measure),
                     target.is_upper_limit ? "at most" : "at least", target.limit);
}

}  // namespace

std::string table_text(const Report& report) {
  std::string text =
      report.card.empty()
          ? "On the CPU device, outputs are checked and nothing is timed. Times need a GPU.\n"
          : fmt::format(
                "{}: the median of {} rounds, the spread of the middle\n"
                "80% of them, and the time as a multiple of dmem's. * marks a peer whose\n"
                "output is not compared.\n",
                report.card, report.rounds);
  for (const Result& result : report.results) text += result_text(result);
  text += ranges_text(report);
  const std::vector<Target> targets = report.targets();
  if (!targets.empty()) text += "\nTargets\n";
  for (const Target& target : targets) text += target_text(target);
  if (!report.notes.empty()) text += "\n";
  for (const std::string& note : report.notes) text += "note: " + note + "\n";
  return text;
}

}  // namespace bench
