#include "batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/files.hpp>
#include <sys/text.hpp>

namespace runner {

bool Batch::add(const fs::path& root, const Answer& answer) {
  const std::string text = sys::read_text(root / answer.source);
  if (sys::contains(text, "#define") || sys::contains(text, "int main(")) return false;
  if (count_ == 0) all_ = *answer.exercise;
  for (const std::string& offer : answer.exercise->uses) {
    if (std::count(all_.uses.begin(), all_.uses.end(), offer) == 0) all_.uses.push_back(offer);
  }
  // Each gets a namespace of its own, inside the one that the chapter's headers declare things in.
  bodies_ += fmt::format("#define exercise exercise::answer{}\n", ++count_);
  for (const std::string& line : sys::split(text, '\n')) {
    (sys::starts_with(line, "#include") ? headers_ : bodies_) += line + "\n";
  }
  bodies_ += "#undef exercise\n";
  return true;
}

bool Batch::builds(const Tree& tree, const fs::path& root) {
  std::call_once(once_, [&] {
    const sys::TempDir folder(tree.folder / "programs");
    const Answer answer{&all_, folder.path() / all_.file.filename(), folder.path(),
                        warnings_are_errors_};
    sys::write_file(answer.source, headers_ + bodies_);
    builds_ = !compile(tree, root, answer).library.empty();
  });
  return builds_;
}

}  // namespace runner
