// `pack`: a student's answers as one zip.
#include <fmt/core.h>

#include <sys/files.hpp>
#include <sys/process.hpp>

#include "commands.hpp"

namespace runner {

int pack(Workspace& workspace, const Words& ids, const fs::path& out) {
  if (out.extension() != ".zip") {
    throw std::runtime_error(fmt::format("--out {}: the name must end in .zip", out.string()));
  }
  const sys::TempDir staged;  // of plain files, because grading refuses links
  Words files;
  int changed = 0;
  for (const Exercise* exercise :
       ids.empty() ? workspace.catalog.all() : workspace.catalog.select(ids)) {
    const fs::path file = workspace.root / exercise->file;
    if (!fs::is_regular_file(file)) {
      fmt::print(stderr, "{} is missing, and is left out.\n", workspace.shown(exercise->file));
      continue;
    }
    sys::write_file(staged.path() / exercise->file, sys::read_file(file));
    files.push_back(exercise->file);
    changed += sys::read_text(file) != sys::read_text(workspace.root / exercise->starter);
  }
  if (files.empty()) throw std::runtime_error("there is nothing to pack");

  sys::Command zip(
      Words{workspace.own_tree().cmake, "-E", "tar", "cf", "packed.zip", "--format=zip"} + files);
  zip.directory = staged.path();
  const sys::Outcome outcome = sys::run(zip);
  if (!outcome.ok()) throw std::runtime_error("cannot make the archive:\n" + outcome.output);
  sys::write_file(out, sys::read_file(staged.path() / "packed.zip"));
  fmt::print("Packed {} file{} into {}. You have changed {} of them.\n", files.size(),
             files.size() == 1 ? "" : "s", out.string(), changed);
  return exit_passed;
}

}  // namespace runner
