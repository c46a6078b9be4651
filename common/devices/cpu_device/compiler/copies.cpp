#include "copies.hpp"

#include <fmt/core.h>

#include <sys/files.hpp>

namespace cpu_device::compiler {

std::vector<Copies::Line>& Copies::lines_of(const std::string& file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  std::vector<Line>& lines = entry->second;
  if (!is_new || !std::filesystem::is_regular_file(file)) return lines;
  const Words texts = sys::split(sys::read_file(file), '\n');
  const auto renumbers = [](const std::string& text) { return matches(text, {"#line *"}); };
  if (std::none_of(texts.begin(), texts.end(), renumbers)) {
    for (const std::string& text : texts) lines.push_back({text});
  }
  return lines;
}

Copies::Line* Copies::unchanged_line(const Place& place) {
  std::vector<Line>& lines = lines_of(place.file);
  if (place.line < 1 || static_cast<std::size_t>(place.line) > lines.size()) return nullptr;
  Line& line = lines[place.line - 1];
  return line.changed_from > 0 && line.changed_from <= std::max(place.column, 1) ? nullptr : &line;
}

Tokens Copies::tokens(const std::string& file) {
  Words texts;
  for (const Line& line : lines_of(file)) texts.push_back(line.text);
  return {file, texts};
}

bool Copies::edit(const Place& place,
                  const std::function<void(std::string&, std::size_t)>& change) {
  Line* line = unchanged_line(place);
  if (line == nullptr) return false;
  std::string text = line->text;
  change(text, std::min<std::size_t>(std::max(place.column, 1) - 1, text.size()));
  if (text == line->text) return false;
  const auto same = std::mismatch(text.begin(), text.end(), line->text.begin(), line->text.end());
  const int column = std::min(place.column, static_cast<int>(same.first - text.begin()));
  const bool moves_insertions = text.size() != line->text.size() &&
                                line->insertions.upper_bound(column) != line->insertions.end();
  if (moves_insertions) return false;
  line->changed_from = std::max(column, 1);
  line->text = text;
  return true;
}

bool Copies::insert(const Place& place, const std::string& text) {
  Line* line = unchanged_line(place);
  if (line == nullptr || place.column < 1 || place.column > static_cast<int>(line->text.size()))
    return false;
  Words& texts = line->insertions[place.column];
  if (std::count(texts.begin(), texts.end(), text) > 0) return false;
  texts.push_back(text);
  return true;
}

Words Copies::options() const {
  Words words;
  for (const auto& [file, lines] : files_) {
    std::string whole;
    bool is_changed = false;
    int number = 0;
    for (const auto& [original, insertions, changed_from] : lines) {
      ++number;
      std::string text = original;
      for (auto each = insertions.rbegin(); each != insertions.rend(); ++each) {
        const std::size_t at = std::min<std::size_t>(each->first - 1, text.size());
        text.insert(at, fmt::format(" {}\n#line {}\n{}", sys::join(each->second, " "), number,
                                    std::string(at, ' ')));
      }
      is_changed |= changed_from > 0 || !insertions.empty();
      whole += text + "\n";
    }
    if (!is_changed) continue;
    const std::string copy = scratch_ / fmt::format("copy{}", words.size());
    sys::write_file(copy, whole);
    words += {"-Xclang", "-remap-file", "-Xclang", fmt::format("{};{}", file, copy)};
  }
  if (!header_.empty()) words += {"-include", header_};
  return words;
}

}  // namespace cpu_device::compiler
