#include "catalog.hpp"

#include <fmt/core.h>

#include <set>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include "json.hpp"

namespace runner {
namespace {

Api api_of(const Json& name) { return name == "cuda" ? Api::cuda : Api::opencl; }

bool names_chapter(const fs::path& id, const std::string& chapter) {
  const std::string last = (id.has_filename() ? id : id.parent_path()).filename();
  const std::string number = chapter.substr(0, chapter.find('-'));
  return last == chapter || id == number || "0" + id.string() == number;
}

bool names_exercise(const fs::path& id, const Exercise& exercise) {
  const bool is_file = id.filename() == exercise.file.filename();
  return (is_file || id.filename() == exercise.name) &&
         (!id.has_parent_path() || id.parent_path() == "." ||
          names_chapter(id.parent_path(), exercise.chapter));
}

}  // namespace

Catalog Catalog::read(const fs::path& json_file) {
  const Json json = Json::parse(sys::read_file(json_file));
  Catalog catalog;
  const auto path = [](const Json& object, const char* key) {
    return fs::path(object.at(key).get<std::string>());
  };
  for (const Json& entry : json.at("chapters")) {
    catalog.chapters.push_back({entry.at("name"), entry.at("title"), api_of(entry.at("demo_api")),
                                entry.at("demo_api") != "none", path(entry, "folder"),
                                path(entry, "lesson")});
  }
  for (const Json& entry : json.at("exercises")) {
    const Json& paths = entry.at("paths");
    catalog.exercises.push_back({entry.at("chapter"),
                                 entry.at("name"),
                                 entry.at("title"),
                                 entry.at("anchor"),
                                 api_of(entry.at("api")),
                                 entry.at("points"),
                                 entry.at("uses"),
                                 entry.at("gpu_forgives_starter"),
                                 entry.at("gpu_only"),
                                 entry.at("timed"),
                                 entry.at("obstacle"),
                                 path(paths, "file"),
                                 path(paths, "starter"),
                                 path(paths, "solution"),
                                 path(paths, "lesson"),
                                 path(paths, "hints"),
                                 path(paths, "include"),
                                 path(paths, "mistakes"),
                                 path(paths, "alternatives"),
                                 path(paths, "mutants")});
  }
  return catalog;
}

Exercises Catalog::all() const {
  Exercises list;
  for (const Exercise& exercise : exercises) list.push_back(&exercise);
  return list;
}

Exercises Catalog::select(const Words& ids) const {
  std::set<const Exercise*> chosen;  // addresses in one vector sort in the book's order
  for (const std::string& id : ids) {
    bool known = false;
    for (const Exercise& exercise : exercises) {
      if (!names_chapter(id, exercise.chapter) && !names_exercise(id, exercise)) continue;
      chosen.insert(&exercise);
      known = true;
    }
    if (!known) {
      throw std::runtime_error(fmt::format(
          "there is no exercise or chapter '{}'; `./workbook list` names them all", id));
    }
  }
  return {chosen.begin(), chosen.end()};
}

const Chapter& Catalog::chapter(const std::string& name_or_number) const {
  for (const Chapter& candidate : chapters) {
    if (names_chapter(name_or_number, candidate.name)) return candidate;
  }
  throw std::runtime_error(
      fmt::format("there is no chapter '{}'; `./workbook list` names them all", name_or_number));
}

Words parse_hints(const std::string& markdown) {
  Words hints;
  for (const std::string& line : sys::split(markdown, '\n')) {
    if (sys::starts_with(line, "## ")) {
      hints.emplace_back();
    } else if (!hints.empty()) {
      hints.back() += line + "\n";
    }
  }
  for (std::string& hint : hints) hint = sys::trim(hint);
  return hints;
}

}  // namespace runner
