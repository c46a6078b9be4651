#include "listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

#include "terminal.hpp"
#include "values.hpp"

namespace profiler {
namespace {

// Of a trace that is long even when its loops are folded.
constexpr std::size_t first_steps_shown = 120;
constexpr std::size_t last_steps_shown = 30;
constexpr std::size_t most_groups = 6;
constexpr std::size_t listing_columns = 100;

// Active lanes whose addresses are equally far apart.
struct Group {
  std::vector<int> lanes;
  long long step = 0;
};

std::vector<Group> groups_of(const Request& request) {
  std::vector<Group> groups;
  const std::vector<int> lanes = request.lanes();
  const auto address = [&](std::size_t i) { return *request.addresses.at(lanes[i]); };
  for (std::size_t first = 0; first < lanes.size();) {
    const auto step_to = [&](std::size_t i) { return address(i).offset - address(i - 1).offset; };
    std::size_t end = first + 1;
    while (end < lanes.size() && address(end).memory == address(first).memory &&
           step_to(end) == step_to(first + 1))
      ++end;
    if (end - first == 2 && step_to(first + 1) != 0 && step_to(first + 1) != request.bytes)
      --end;  // any two addresses have some distance
    groups.push_back(
        {{&lanes[first], lanes.data() + end}, end - first > 1 ? step_to(first + 1) : 0});
    first = end;
  }
  return groups;
}

Lanes mask_of(const std::vector<int>& lanes) {
  Lanes mask = 0;
  for (const int lane : lanes) mask |= Lanes{1} << lane;
  return mask;
}

// Empty for bytes that the kernel may use.
std::string trespass_of(const Address& address, int bytes) {
  const Memory& memory = *address.memory;
  if (memory.description.empty()) return " (in no allocation)";
  if (address.offset < 0 || address.offset + bytes > memory.bytes) return " (outside it)";
  const bool is_padding =
      memory.pitch_bytes != 0 && address.offset % memory.pitch_bytes >= memory.row_bytes;
  return is_padding ? " (padding)" : "";
}

std::string lane_value_text(const Action& action, int lane) {
  const std::vector<std::uint64_t>& value = action.values.at(lane);
  if (value.empty()) return "";
  std::string text = value_text(value, action.type, action.request.bytes);
  if (action.operation.empty()) return text;
  Words operands;
  for (const std::uint64_t bits : action.operands.at(lane))
    operands.push_back(value_text({bits}, action.type, action.request.bytes));
  return fmt::format("{} ({} {})", text, action.operation, sys::join(operands, " to "));
}

class Lister {
 public:
  Lister(const Launch& launch, bool is_warp, bool shows_all, std::string wrong_noun)
      : launch_(launch),
        is_warp_(is_warp),
        shows_all_(shows_all),
        wrong_noun_(std::move(wrong_noun)) {}

  Listing list(const std::vector<Step>& steps) {
    for (const Step& step : steps)
      lanes_width_ = std::max(lanes_width_, lane_ranges(step.lanes).size());
    lanes_width_ = std::min<std::size_t>(lanes_width_, 12);
    const bool is_long = !shows_all_ && steps.size() > 2 * (first_steps_shown + last_steps_shown);
    std::size_t skipped = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (is_long && i >= first_steps_shown && i + last_steps_shown < steps.size() &&
          !is_essential(steps[i])) {
        ++skipped;
        continue;
      }
      if (skipped > 0) leave_out(counted(std::exchange(skipped, 0), "step"));
      add_step(steps[i]);
    }
    std::string legend;
    for (const auto& [name, description] : memories_)
      legend += fmt::format("  {}: {}\n", name, description);
    return {(legend.empty() ? "" : "\n" + legend) + text_, is_complete_};
  }

 private:
  static bool is_essential(const Step& step) {
    return std::any_of(step.actions.begin(), step.actions.end(), [](const Action& action) {
      return action.name == "finding" || action.lanes_at_wrong_sample != 0;
    });
  }

  std::string margin() const { return std::string(12 + (is_warp_ ? lanes_width_ + 2 : 0), ' '); }

  void add_line(const std::string& text, Style style = Style::plain) {
    text_ += margin() + styled(style, text) + "\n";
  }

  void leave_out(const std::string& what) {
    add_line("... " + what + " left out ...", Style::faint);
    is_complete_ = false;
  }

  void add_step(const Step& step) {
    if (step.folded_turns > 0)
      return leave_out(counted(step.folded_turns, "turn") + " of the loop");
    if (step.place.file != file_) {
      file_ = step.place.file;
      text_ += fmt::format(
          "\n  {}\n",
          styled(Style::faint,
                 fmt::format("line  {}{}",
                             is_warp_ ? fmt::format("{:<{}}  ", "lanes", lanes_width_) : "",
                             shown_path(file_))));
    }
    text_ +=
        fmt::format("  {:>4}  {}{}\n", step.place.line,
                    is_warp_ ? fmt::format("{:<{}}  ", lane_ranges(step.lanes), lanes_width_) : "",
                    styled(Style::bold, sys::trim(source_line(step.place))));
    for (const Action& action : step.actions) add_action(action);
  }

  void add_action(const Action& action) {
    static const std::map<std::string, std::pair<std::string, std::string>> phrases = {
        {"exit", {"leave", "the kernel"}},
        {"block_barrier", {"wait", "for the block at a barrier"}},
        {"warp_barrier", {"wait", "for the warp at a barrier"}},
        {"grid_barrier", {"wait", "for the grid at a barrier"}},
        {"shuffle", {"exchange", "values within the warp"}},
        {"vote", {"combine", "values within the warp"}}};
    if (action.name == "access") return add_access(action);
    if (action.name == "finding") return add_line("^ " + action.title, Style::red);
    const auto& [verb, rest] = phrases.at(action.name);
    const bool is_one = (action.lanes & (action.lanes - 1)) == 0;
    add_line(fmt::format("{}{}{} {}", is_warp_ ? lanes_text(action.lanes) + " " : "", verb,
                         is_one ? "s" : "", rest));
  }

  static std::string lanes_text(Lanes lanes) {
    return ((lanes & (lanes - 1)) == 0 ? "lane " : "lanes ") + lane_ranges(lanes);
  }

  void add_access(const Action& action) {
    const Request& request = action.request;
    const std::vector<Group> groups = groups_of(request);
    std::string verb =
        request.space == "texture" && request.kind == "load" ? "fetch" : request.kind;
    std::size_t skipped = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const Lanes at_wrong_sample = mask_of(groups[i].lanes) & action.lanes_at_wrong_sample;
      if (i >= most_groups && !shows_all_ && at_wrong_sample == 0) {
        skipped += groups[i].lanes.size();
        continue;
      }
      add_group(action, groups[i], std::exchange(verb, ""));
      if (at_wrong_sample == 0) continue;
      add_line(fmt::format("^ the first wrong {}{}", wrong_noun_,
                           is_warp_ ? ", by " + lanes_text(at_wrong_sample) : ""),
               Style::red);
    }
    if (skipped > 0) leave_out(counted(skipped, "lane"));
  }

  void add_group(const Action& action, const Group& group, const std::string& verb) {
    const Request& request = action.request;
    const Address& first = *request.addresses.at(group.lanes.front());
    const Address& last = *request.addresses.at(group.lanes.back());
    std::string text =
        fmt::format("{:<7}{}{}{}{}", verb, is_warp_ ? lanes_text(mask_of(group.lanes)) + ": " : "",
                    first.memory->description.empty() ? "" : name_of(*first.memory) + " ",
                    first.text(), trespass_of(first, request.bytes));
    if (group.step != 0) {
      text += fmt::format(" to {}{}, in steps of {}", last.text(), trespass_of(last, request.bytes),
                          group.step);
    }
    Words values;
    for (const int lane : group.lanes) values.push_back(lane_value_text(action, lane));
    if (values[0].empty()) return add_line(text);
    const bool are_alike = std::equal(values.begin() + 1, values.end(), values.begin());
    const char* sign = request.kind == "atomic" ? " held" : " =";
    if (are_alike) return add_line(fmt::format("{}{} {}", text, sign, values[0]));
    add_line(text + sign);
    const bool has_spaces = sys::contains(sys::join(values, ""), " ");
    const std::string list =
        margin() + std::string(9, ' ') + sys::join(values, has_spaces ? ", " : " ");
    text_ += sys::join(sys::wrap(list, listing_columns, margin().size() + 9), "\n") + "\n";
  }

  // Memories that would have the same name are numbered.
  std::string name_of(const Memory& memory) {
    const auto [entry, is_new] = names_.try_emplace(&memory);
    if (!is_new) return entry->second;
    std::string name = memory.name(launch_);
    if (const int twins = uses_of_names_[name]++; twins > 0) name += fmt::format("#{}", twins + 1);
    const std::string rows =
        memory.pitch_bytes != 0 ? fmt::format("; a row holds {} bytes", memory.row_bytes) : "";
    memories_.emplace_back(name, memory.description + rows);
    return entry->second = name;
  }

  const Launch& launch_;
  bool is_warp_;
  bool shows_all_;
  std::string wrong_noun_;
  std::size_t lanes_width_ = 5;
  fs::path file_ = "?";
  std::map<const Memory*, std::string> names_;
  std::map<std::string, int> uses_of_names_;
  std::vector<std::pair<std::string, std::string>> memories_;  // in the order of their first use
  std::string text_;
  bool is_complete_ = true;
};

}  // namespace

Listing listing_of(const Trace& trace, const Launch& launch, bool is_warp, bool shows_all,
                   const std::string& wrong_noun) {
  return Lister(launch, is_warp, shows_all, wrong_noun).list(trace.steps);
}

}  // namespace profiler
