#include "oclgrind_log.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <set>
#include <sys/text.hpp>

#include "basics.hpp"

namespace runner {
namespace {

constexpr std::size_t most_mistakes_told = 3;

struct KernelLine {
  std::size_t number;  // in the kernel's source
  std::string text;
};

// One message of the log. A race has two work-items and two lines.
struct LogEntry {
  std::string headline;
  Words work_items;  // "(4,0,0)"
  std::vector<KernelLine> lines;
};

struct Mistake {
  std::string title;
  std::string detail;
};

// A headline is not indented, and all that belongs to it is.
std::vector<LogEntry> entries_of(const std::string& log) {
  std::vector<LogEntry> entries;
  const Words lines = sys::split(log, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string& line = lines[i];
    if (!line.empty() && line[0] != '\t') entries.push_back({line, {}, {}});
    if (entries.empty()) continue;
    if (sys::starts_with(line, "\tAt line ") && i + 1 < lines.size()) {
      const std::size_t number =
          std::strtoul(sys::between(line, "At line ", " ").c_str(), nullptr, 10);
      entries.back().lines.push_back({number, sys::trim(lines[++i])});
    } else if (sys::contains(line, " Global(")) {
      entries.back().work_items.push_back(sys::between(line, " Global", " "));
    }
  }
  return entries;
}

std::string work_item(const LogEntry& entry, std::size_t index) {
  if (index >= entry.work_items.size()) return index == 0 ? "a work-item" : "another";
  return "work-item " + sys::replace_all(entry.work_items[index], ",0)", ")");
}

Mistake bad_access(const LogEntry& entry) {
  const bool is_read = sys::starts_with(entry.headline, "Invalid read");
  const std::string title = std::string(is_read ? "read" : "write") + " out of bounds";
  const std::string who = work_item(entry, 0) + (is_read ? " read" : " wrote");
  const std::string space = sys::between(entry.headline, " at ", " ");
  if (space != "global" && space != "constant") {
    return {title, fmt::format("{} outside an array in {} memory", who, space)};
  }
  // The low 48 bits of an address count from the start of the buffer.
  const std::uint64_t address =
      std::strtoull(sys::between(entry.headline, "address ", " ").c_str(), nullptr, 16);
  const std::uint64_t offset = address & ((std::uint64_t{1} << 48) - 1);
  if (offset >> 47 != 0) {
    return {title, who + " before the start of a buffer; can its index be negative?"};
  }
  const std::string size = sys::between(entry.headline, "of size ", " ");
  return {title, fmt::format("{} {} byte{} at byte {} of a buffer or image, and so went past its "
                             "end; check the index, and that the guard comes first",
                             who, size, size == "1" ? "" : "s", offset)};
}

Mistake race(const LogEntry& entry) {
  return {"data race",
          fmt::format("{} and {} use the same {} memory, and {}; work-items run in no promised "
                      "order, so the result depends on the device",
                      work_item(entry, 0), work_item(entry, 1),
                      sys::between(entry.headline, " at ", " "),
                      sys::starts_with(entry.headline, "Write-write") ? "both write it"
                                                                      : "one of them writes it")};
}

// Nothing for what is not the kernel's fault, such as an instruction that Oclgrind lacks.
std::optional<Mistake> mistake_in(const LogEntry& entry) {
  const std::string& headline = entry.headline;
  if (sys::starts_with(headline, "Invalid read of size") ||
      sys::starts_with(headline, "Invalid write of size")) {
    return bad_access(entry);
  }
  if (sys::contains(headline, " data race at ")) return race(entry);
  if (sys::contains(headline, "exceeds static array size")) {
    return Mistake{"index out of bounds",
                   fmt::format("{} used the index {} in an array of {}", work_item(entry, 0),
                               std::atoll(sys::between(headline, "Index (", " ").c_str()),
                               std::atoll(sys::between(headline, "size (", " ").c_str()))};
  }
  if (sys::contains(headline, "not aligned") || sys::starts_with(headline, "Unaligned address")) {
    return Mistake{"misaligned pointer",
                   work_item(entry, 0) +
                       " used a pointer whose address is not a multiple of its type's size; vload "
                       "and vstore move vectors at any element's address"};
  }
  if (sys::starts_with(headline, "Work-group divergence")) {
    return Mistake{"a work-group splits up",
                   "every work-item of a group must reach the same barrier or group copy, and some "
                   "did not; does one return early, or is it inside an if?"};
  }
  return std::nullopt;
}

// ":LINE" in the answer, or nothing. Of several equal lines, the one meant is as far below the
// start of a raw string as its number says.
std::string line_in_answer(const KernelLine& line, const Words& answer) {
  std::vector<std::size_t> found;
  for (std::size_t number = 1; number <= answer.size(); ++number) {
    if (line.text.empty() || !sys::contains(answer[number - 1], line.text)) continue;
    if (line.number >= 1 && number >= line.number &&
        sys::contains(answer[number - line.number], "R\"")) {
      return fmt::format(":{}", number);
    }
    found.push_back(number);
  }
  return found.size() == 1 ? fmt::format(":{}", found[0]) : "";
}

}  // namespace

std::string explain_oclgrind_log(const std::string& log, const std::string& answer_file,
                                 const std::string& answer_text) {
  const Words answer = sys::split(answer_text, '\n');
  std::set<std::size_t> lines_told;
  std::size_t mistakes_told = 0;
  Words told;
  for (const LogEntry& entry : entries_of(log)) {
    const std::optional<Mistake> mistake = mistake_in(entry);
    const KernelLine first = entry.lines.empty() ? KernelLine{0, ""} : entry.lines.front();
    if (!mistake || !lines_told.insert(first.number).second) continue;
    told.push_back(
        fmt::format("{}{}: {}", answer_file, line_in_answer(first, answer), mistake->title));
    if (!entry.lines.empty()) told.push_back("    " + first.text);
    if (entry.lines.size() > 1 && entry.lines[1].number != first.number) {
      lines_told.insert(entry.lines[1].number);
      told.push_back("    " + entry.lines[1].text);
    }
    told.push_back("  " + mistake->detail);
    if (++mistakes_told == most_mistakes_told) break;
  }
  return sys::join(told, "\n");
}

}  // namespace runner
