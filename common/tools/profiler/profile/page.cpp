// The profile as a page that needs no other file and runs no script.
#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

#include "drawings.hpp"
#include "page_style.hpp"
#include "report.hpp"

namespace profiler {
namespace {

using sys::escape_markup;

constexpr const char* page_template = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Profile of {title}</title>
<style>{style}</style>
<h1>Profile of {title}</h1>
<p class="faint">{trial}</p>
{notes}<h2>What costs most</h2>
{advice}
{kernels}<h2>Timeline</h2>
<p>{times}</p>
{timeline}<h2>The words on this page</h2>
<dl>
<dt>active lanes</dt><dd>A warp has 32 lanes, which run each instruction together. A lane is idle
while the warp runs a branch that its thread does not take.</dd>
<dt>request</dt><dd>One load, store or atomic instruction, for all the active lanes of one warp.</dd>
<dt>sector</dt><dd>Global memory moves in pieces of 32 bytes. A request wastes the sectors that it
would not need if its lanes took neighbouring values. A cache may still have them from another
request, so a wasted sector does not always come from the card's memory.</dd>
<dt>bank conflict</dt><dd>Shared memory has 32 banks, and neighbouring 4-byte words lie in
neighbouring banks. Lanes that want different words of one bank need extra passes, and each extra
pass is a conflict.</dd>
<dt>occupancy</dt><dd>The warps that fit on one multiprocessor, as a share of the most that it can
hold. This is for a card of compute capability 8.6.</dd>
</dl>
<footer>{estimates}</footer>
</html>
)";

// Lines without counts are shown if there are at most this many between two with counts.
constexpr int longest_gap = 8;

// What stands between two backticks becomes code.
std::string prose(const std::string& text) {
  std::string html;
  bool is_code = false;
  for (const char c : escape_markup(text)) {
    is_code ^= c == '`';
    html += c != '`' ? std::string(1, c) : is_code ? "<code>" : "</code>";
  }
  return is_code ? html + "</code>" : html;
}

std::string anchor_of(const Report& report, const KernelCounts& kernel, const Place& place) {
  return fmt::format("kernel-{}-line-{}", &kernel - report.profile.kernels.data(),
                     std::distance(kernel.lines.begin(), kernel.lines.find(place)));
}

std::string counts_in_words(const AccessCounts& access) {
  const auto marked = [&](const std::string& text) {
    return access.wasted() > 0 ? "<em>" + text + "</em>" : text;
  };
  Words parts = {fmt::format("{} of {:.1f} lanes", counted(access.requests, "request"),
                             access.active_lanes())};
  if (access.space() == "global") {
    parts.push_back(counted(access.spent, "sector"));
    parts.push_back(marked(with_commas(access.wasted()) + " wasted"));
  } else if (access.space() != "texture") {
    parts.push_back(marked(
        counted(access.wasted(), access.space() == "shared" ? "bank conflict" : "conflict")));
  }
  if (access.kind() == "atomic") parts.push_back(counted(access.lanes, "atomic"));
  if (access.most_on_one_address > 1)
    parts.push_back(
        fmt::format("up to {} on one address", with_commas(access.most_on_one_address)));
  return fmt::format("<b>{}, {}</b>: {}", access.name(), escape_markup(access.memory),
                     sys::join(parts, ", "));
}

std::string remarks_on(const AccessCounts& access, const Launch& launch, bool is_open) {
  if (access.space() != "global" && access.space() != "shared")
    return R"(<div class="counts">)" + counts_in_words(access) + "</div>";
  return fmt::format(R"(<details{}><summary class="counts">{}</summary>{}</details>)",
                     is_open ? " open" : "", counts_in_words(access),
                     drawing_of(access.example, launch));
}

// `drawn` is shown without a click, as are the accesses that advice is about.
std::string row_of(const Report& report, const KernelCounts& kernel, const Place& place,
                   const AccessCounts* drawn) {
  const std::string start = fmt::format("<small>{}</small><code>{}</code>", place.line,
                                        escape_markup(source_line(place)));
  const auto found = kernel.lines.find(place);
  if (found == kernel.lines.end()) return R"(<div class="row idle">)" + start + "</div>\n";
  std::vector<const Advice*> advice;
  for (const Advice& each : report.advice) {
    if (each.kernel == &kernel && each.place == place) advice.push_back(&each);
  }
  const auto cures_for = [&](const AccessCounts* access) {
    std::string html;
    for (const Advice* each : advice)
      html += each->access == access ? "<p>" + prose(each->cure) + "</p>" : "";
    return html;
  };
  std::string remarks;
  for (const AccessCounts& access : found->second.accesses) {
    const std::string cure = cures_for(&access);
    remarks += remarks_on(access, kernel.launch, &access == drawn || !cure.empty()) + cure;
  }
  remarks += cures_for(nullptr);
  const Instructions& instructions = found->second.instructions;
  return fmt::format(
      R"(<div class="row{}" id="{}">{}<span class="lanes" style="--share:{:.0f}%" title="{}">{:.1f})"
      "</span>{}</div>\n",
      advice.empty() ? "" : " costly", anchor_of(report, kernel, place), start,
      100 * instructions.active_lanes() / warp_size, counted(instructions.of_warps, "instruction"),
      instructions.active_lanes(),
      remarks.empty() ? "" : R"(<div class="remarks">)" + remarks + "</div>");
}

// Null if some advice is about an access of this kernel, for then that one is drawn.
const AccessCounts* access_to_draw(const Report& report, const KernelCounts& kernel) {
  for (const Advice& advice : report.advice) {
    if (advice.kernel == &kernel && advice.access != nullptr) return nullptr;
  }
  const AccessCounts* costliest = nullptr;
  for (const auto& [place, line] : kernel.lines) {
    for (const AccessCounts& access : line.accesses) {
      if (access.space() != "global" && access.space() != "shared") continue;
      if (costliest == nullptr || access.cost() > costliest->cost()) costliest = &access;
    }
  }
  return costliest;
}

std::string annotated_source(const Report& report, const KernelCounts& kernel) {
  const AccessCounts* const drawn = access_to_draw(report, kernel);
  std::string html = R"(<div class="source">)";
  std::optional<Place> last;
  for (const auto& [place, line] : kernel.lines) {
    if (!last || last->file != place.file) {
      html += fmt::format(R"(<div class="row heading"><small></small><small>{}</small>)"
                          "<small>active lanes</small></div>\n",
                          escape_markup(shown_path(place.file)));
      Place above = kernel.launch.defined_at;
      for (; above.file == place.file && above.line < place.line; ++above.line)
        html += row_of(report, kernel, above, drawn);
    } else if (place.line - last->line > longest_gap + 1) {
      html += R"(<div class="row idle"><small>&vellip;</small></div>)";
    } else {
      while (++last->line < place.line) html += row_of(report, kernel, *last, drawn);
    }
    html += row_of(report, kernel, place, drawn);
    last = place;
  }
  return html + "</div>\n";
}

std::string section_of(const Report& report, const KernelCounts& kernel) {
  Words limits;
  for (const auto& [name, blocks] : kernel.occupancy.limits)
    limits.push_back(fmt::format("{} by {}", blocks, name));
  return fmt::format(
      "<h2><code>{}</code></h2>\n<p>{}, from {}. {}</p>\n"
      "<p>{} <span class=\"faint\">Room for blocks: {}.</span></p>\n{}",
      escape_markup(kernel.launch.text()), counted(kernel.launches, "launch"),
      escape_markup(kernel.launch.launched_at.text()), describe_memory(kernel),
      describe_occupancy(kernel), sys::join(limits, ", "), annotated_source(report, kernel));
}

std::string list_of_advice(const Report& report) {
  if (report.profile.kernels.empty() && report.advice.empty()) return "<p>No kernel ran.</p>";
  if (report.advice.empty()) return fmt::format("<p>{}</p>", nothing_stands_out);
  std::string html = "<ol>\n";
  for (const Advice& advice : report.advice) {
    std::string place = escape_markup(
        fmt::format("{}:{}", advice.place.file.filename().string(), advice.place.line));
    if (advice.kernel != nullptr && advice.kernel->lines.count(advice.place) > 0) {
      place = fmt::format(R"(<a href="#{}">{}</a>)",
                          anchor_of(report, *advice.kernel, advice.place), place);
    }
    html += fmt::format("<li><b>{}: {}.</b><br>{}</li>\n", place, prose(advice.problem),
                        prose(advice.cure));
  }
  return html + "</ol>";
}

}  // namespace

std::string page_of(const Report& report) {
  const Profile& profile = report.profile;
  std::string notes;
  for (const std::string& note : profile.notes)
    notes += R"(<p class="note">)" + prose(note) + "</p>\n";
  std::string kernels;
  for (const KernelCounts* kernel : kernels_by_cost(profile))
    kernels += section_of(report, *kernel);
  std::string trial = "Counted on the CPU device";
  if (report.seed)
    trial += fmt::format(" with seed {}, in the {}", *report.seed, describe_trial(report));
  return fmt::format(
      page_template, fmt::arg("title", escape_markup(report.title)), fmt::arg("style", page_style),
      fmt::arg("trial",
               escape_markup(trial) + ". Click the counts of a line to see one warp's addresses."),
      fmt::arg("notes", notes), fmt::arg("advice", list_of_advice(report)),
      fmt::arg("kernels", kernels), fmt::arg("times", describe_times(profile.timeline)),
      fmt::arg("timeline", drawing_of(profile.timeline)), fmt::arg("estimates", about_estimates));
}

}  // namespace profiler
