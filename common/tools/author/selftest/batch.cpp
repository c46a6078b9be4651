#include "batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/files.hpp>
#include <sys/text.hpp>

namespace runner {

// The chapter's headers are copied in, because an answer may define what they declare.
std::string Batch::text_of(const fs::path& file, const fs::path& chapter_headers,
                           std::set<fs::path>& seen) {
  if (!seen.insert(fs::weakly_canonical(file)).second) return "";
  std::string text;
  for (const std::string& each : sys::split(sys::read_text(file), '\n')) {
    const std::string line = sys::trim(each);
    if (!sys::starts_with(line, "#include ")) {
      if (line != "#pragma once") text += each + "\n";
      continue;
    }
    const std::string name = line.substr(10, line.find_first_of("\">", 10) - 10);
    if (line[9] == '"' && fs::exists(file.parent_path() / name)) {
      text += text_of(file.parent_path() / name, chapter_headers, seen);
    } else if (fs::exists(chapter_headers / name)) {
      text += text_of(chapter_headers / name, chapter_headers, seen);
    } else {
      headers_ += line + "\n";
    }
  }
  return text;
}

std::size_t Batch::add(const fs::path& root, const Answer& answer) {
  if (bodies_.empty()) all_ = *answer.exercise;
  for (const std::string& offer : answer.exercise->uses) {
    if (std::count(all_.uses.begin(), all_.uses.end(), offer) == 0) all_.uses.push_back(offer);
  }
  const std::string name = fmt::format("answer{}", bodies_.size());
  std::set<fs::path> seen;
  const std::string text = text_of(root / answer.source, root / answer.exercise->include, seen);
  // nvcc lists this file among those included, so it has to lie outside the project.
  std::string body =
      fmt::format("#line 1 \"/{0}.cu\"\nnamespace {0} {{\n{1}}}\n", name,
                  sys::replace_all(text, " ::exercise::", " ::" + name + "::exercise::"));
  for (const std::string& line : sys::split(text, '\n')) {
    if (!sys::starts_with(line, "#define ")) continue;
    body = fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n{1}#pragma pop_macro(\"{0}\")\n",
                       line.substr(8, line.find_first_of(" (", 8) - 8), body);
  }
  bodies_.push_back(body);
  return bodies_.size() - 1;
}

// The answers that the errors name are taken out, and the rest are tried again.
void Batch::build(const Tree& tree, const fs::path& root) {
  constexpr int most_tries = 3;
  const sys::TempDir folder(tree.folder / "programs");
  const Answer answer{&all_, folder.path() / all_.file.filename(), folder.path(),
                      warnings_are_errors_};
  for (int tries = 0; tries < most_tries && !builds_; ++tries) {
    sys::write_file(answer.source, headers_ + sys::join(bodies_, ""));
    const Compiled compiled = compile(tree, root, answer);
    builds_ = !compiled.library.empty();
    for (std::size_t i = 0; i < bodies_.size() && !builds_; ++i) {
      if (sys::contains(compiled.messages, fmt::format("answer{}.cu", i))) bodies_[i].clear();
    }
  }
}

bool Batch::builds(const Tree& tree, const fs::path& root, std::size_t number) {
  std::call_once(once_, [&] { build(tree, root); });
  return builds_ && !bodies_.at(number).empty();
}

}  // namespace runner
