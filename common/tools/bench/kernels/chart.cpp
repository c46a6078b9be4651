// The report as a bar chart. A bar's length is speed, so the longest is the best.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sys/text.hpp>

#include "report.hpp"

namespace bench {
namespace {

constexpr int chart_w = 760;
constexpr int bars_left = 270;
constexpr int longest_bar = 410;
constexpr int line_h = 17;

std::string label(int x, int y, const std::string& words, const char* style = "") {
  return fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", x, y, style,
                     sys::escape_markup(words));
}

// Draws from `y` down, and moves it on.
std::string bars(const Result& result, int& y) {
  std::vector<std::pair<double, const Entry*>> times;
  std::set<std::string> seen;
  for (const Entry& entry : result.entries) {
    const std::optional<double> ms = result.ms(entry.library);
    if (ms && seen.insert(entry.library).second) times.emplace_back(*ms, &entry);
  }
  if (times.empty()) return "";
  const double best_ms = std::min_element(times.begin(), times.end())->first;
  const int top = y;
  std::string svg = label(16, y + 12, work_kind(result.work).title(), " font-weight=\"bold\"") +
                    label(16, y + 12 + line_h, result.size.text(), " fill=\"#666\"");
  for (const auto& [ms, entry] : times) {
    const int length = static_cast<int>(longest_bar * best_ms / ms) + 1;
    svg += label(bars_left - 8, y + 12, entry->library, " text-anchor=\"end\"");
    svg += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"14\" fill=\"{}\"/>\n",
                       bars_left, y, length,
                       entry->is_ours()   ? "#1f6fb5"
                       : entry->is_peer() ? "#e2a04a"
                                          : "#b8bec6");
    svg += label(bars_left + length + 6, y + 12, fmt::format("{:.3f} ms", ms));
    y += line_h;
  }
  y = std::max(y, top + 2 * line_h) + 12;
  return svg;
}

}  // namespace

std::string chart_svg(const Report& report) {
  std::string body = label(16, 26, "Speed on " + report.card + ": a longer bar is faster",
                           " font-size=\"15\" font-weight=\"bold\"");
  int y = 46;
  std::set<std::string> drawn;
  for (const Result& result : report.results) {
    // The first work of each operation stands for it.
    if (drawn.insert(work_kind(result.work).family).second) body += bars(result, y);
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
      "viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\" font-size=\"12\">\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n{2}</svg>\n",
      chart_w, y, body);
}

}  // namespace bench
