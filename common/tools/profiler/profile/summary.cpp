// The profile in the terminal.
#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

#include "report.hpp"
#include "terminal.hpp"

namespace profiler {
namespace {

constexpr std::size_t most_kernels = 4;
constexpr std::size_t most_rows = 8;
constexpr std::size_t most_advice = 3;
constexpr int prose_columns = 100;

std::string paragraph(const std::string& text, int indent) {
  const int columns =
      terminal_columns() > 0 ? std::min(terminal_columns(), prose_columns) : prose_columns;
  return sys::join(sys::wrap(std::string(indent, ' ') + text, columns, indent), "\n") + "\n";
}

// The first three columns are text. One in which no row has anything is left out.
std::string table_of(const std::vector<Words>& rows) {
  Words lines(rows.size(), "  ");
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    std::size_t width = 0;
    for (std::size_t row = 1; row < rows.size(); ++row)
      width = std::max(width, rows[row][column].size());
    if (width == 0) continue;
    width = std::max(width, rows[0][column].size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      lines[row] += column < 3 ? fmt::format("  {:<{}}", rows[row][column], width)
                               : fmt::format("  {:>{}}", rows[row][column], width);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  lines[0] = styled(Style::faint, lines[0]);
  return sys::join(lines, "\n") + "\n";
}

std::string table_of_accesses(const KernelCounts& kernel) {
  std::vector<std::pair<Place, const AccessCounts*>> accesses;
  for (const auto& [place, line] : kernel.lines) {
    for (const AccessCounts& access : line.accesses) accesses.emplace_back(place, &access);
  }
  if (accesses.empty()) return "    It uses no memory.\n";
  const std::size_t shown = std::min(accesses.size(), most_rows);
  std::stable_sort(accesses.begin(), accesses.end(),
                   [](auto& a, auto& b) { return a.second->cost() > b.second->cost(); });
  std::sort(accesses.begin(), accesses.begin() + static_cast<std::ptrdiff_t>(shown));

  std::vector<Words> rows = {{"line", "access", "memory", "lanes", "requests", "sectors", "wasted",
                              "conflicts", "atomics"}};
  for (std::size_t i = 0; i < shown; ++i) {
    const auto& [place, access] = accesses[i];
    const bool is_global = access->space() == "global";
    const bool has_conflicts = access->space() == "shared" || access->space() == "constant";
    const bool is_elsewhere = place.file != kernel.launch.defined_at.file;
    rows.push_back(
        {(is_elsewhere ? place.file.filename().string() + ":" : "") + std::to_string(place.line),
         access->name(), access->memory, fmt::format("{:.1f}", access->active_lanes()),
         with_commas(access->requests), is_global ? with_commas(access->spent) : "",
         is_global ? with_commas(access->wasted()) : "",
         has_conflicts ? with_commas(access->wasted()) : "",
         access->kind() == "atomic" ? with_commas(access->lanes) : ""});
  }
  const std::size_t rest = accesses.size() - shown;
  return table_of(rows) + (rest > 0 ? fmt::format("    The page has {} more.\n", rest) : "");
}

std::string summary_of_kernel(const KernelCounts& kernel) {
  const Launch& launch = kernel.launch;
  const Place& place = launch.defined_at.file.empty() ? launch.launched_at : launch.defined_at;
  return fmt::format("  {}  {}, {}\n", styled(Style::bold, launch.text()), place.text(),
                     counted(kernel.launches, "launch")) +
         table_of_accesses(kernel) + paragraph(describe_memory(kernel), 4) +
         paragraph(describe_occupancy(kernel), 4) + "\n";
}

std::string summary_of_advice(const std::vector<Advice>& list) {
  if (list.empty()) return paragraph(nothing_stands_out, 2) + "\n";
  std::string text = "  " + styled(Style::bold, "What costs most") + "\n";
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Advice& advice = list[i];
    if (i >= most_advice && advice.kernel != nullptr) continue;
    text += paragraph(fmt::format("{}: {}", advice.place.text(), advice.problem), 2);
    for (const std::string& line : sys::split(paragraph(advice.cure, 4), '\n'))
      text += styled(Style::yellow, line) + "\n";
  }
  return text + "\n";
}

}  // namespace

const char* const about_estimates =
    "Sectors and conflicts are exact for the requests that clang's optimised code makes. nvcc may "
    "join or remove some requests. Active lanes, registers, occupancy and times are estimates.";

const char* const nothing_stands_out =
    "Nothing stands out in the counts of sectors, conflicts, atomics and active lanes.";

std::string describe_trial(const Report& report) {
  if (!report.seed) return "";
  return fmt::format("test: {} (trial {} of {})", report.profile.trial, report.profile.trial_number,
                     report.trials);
}

std::string describe_memory(const KernelCounts& kernel) {
  const std::size_t shared = kernel.static_shared_bytes + kernel.dynamic_shared_bytes;
  std::string text = shared == 0 ? "No shared memory"
                                 : counted(shared, "byte") + " of shared memory for each block";
  if (kernel.local_bytes != 0)
    text += fmt::format(", about {} of local memory for each thread",
                        counted(kernel.local_bytes, "byte"));
  return fmt::format("{}, about {} registers, and {:.1f} active lanes on average.", text,
                     kernel.registers, kernel.instructions().active_lanes());
}

std::string describe_occupancy(const KernelCounts& kernel) {
  const Occupancy& occupancy = kernel.occupancy;
  Words limits = occupancy.limited_by;
  for (std::string& limit : limits) limit = describe_limit(limit);
  const std::string reason = occupancy.warps == occupancy.most_warps
                                 ? "which fills it"
                                 : "limited by " + sys::join(limits, " and ");
  return fmt::format("Occupancy {:.0f}%: a multiprocessor holds {} of {}, {}.",
                     100 * occupancy.share(), counted(occupancy.blocks, "block"),
                     counted(kernel.launch.block.count(), "thread"), reason);
}

std::string describe_times(const Timeline& timeline) {
  Words parts;
  for (const auto& [engine, name] : {std::pair{"upload", "uploads"},
                                     {"compute", "compute"},
                                     {"download", "downloads"},
                                     {"host_function", "host functions"}}) {
    if (const double ms = timeline.busy_ms(engine); ms > 0)
      parts.push_back(fmt::format("{} {:.3g} ms", name, ms));
  }
  const double overlapped = timeline.overlapped_ms();
  return fmt::format("{:.3g} ms on the simulated clock: {}.{}", timeline.length_ms(),
                     sys::join(parts, ", "),
                     overlapped > 0     ? fmt::format(" They overlap for {:.3g} ms.", overlapped)
                     : parts.size() > 1 ? " Nothing overlaps."
                                        : "");
}

std::vector<const KernelCounts*> kernels_by_cost(const Profile& profile) {
  std::vector<const KernelCounts*> kernels;
  for (const KernelCounts& kernel : profile.kernels) kernels.push_back(&kernel);
  std::stable_sort(kernels.begin(), kernels.end(),
                   [](const auto* a, const auto* b) { return a->cost() > b->cost(); });
  return kernels;
}

std::string summary_of(const Report& report) {
  const Profile& profile = report.profile;
  const std::string seed = report.seed ? fmt::format(", seed {}", *report.seed) : "";
  std::string text = fmt::format("PROFILE  {}  {}\n\n", styled(Style::bold, report.title),
                                 styled(Style::faint, "(cpu device" + seed + ")"));
  if (report.seed) text += paragraph(describe_trial(report), 2) + "\n";
  for (const std::string& note : profile.notes) text += paragraph(note, 2) + "\n";
  const std::vector<const KernelCounts*> kernels = kernels_by_cost(profile);
  for (std::size_t i = 0; i < std::min(kernels.size(), most_kernels); ++i)
    text += summary_of_kernel(*kernels[i]);
  if (kernels.size() > most_kernels)
    text += fmt::format("  The page has {}.\n\n",
                        counted(kernels.size() - most_kernels, "cheaper kernel"));
  if (!kernels.empty() || !report.advice.empty()) text += summary_of_advice(report.advice);
  text += paragraph(describe_times(profile.timeline), 2);
  for (const std::string& line : sys::split(paragraph(about_estimates, 2), '\n'))
    text += styled(Style::faint, line) + "\n";
  return text + fmt::format("\n  page: {}\n", shown_path(report.page));
}

}  // namespace profiler
