// The chapters and exercises that CMake declared, and where their files are.
#pragma once

#include "basics.hpp"

namespace runner {

// Paths are relative to the workbook's root.
struct Chapter {
  std::string name;
  std::string title;
  Api api;  // that of its demo
  bool has_demo;
  fs::path folder, lesson;
};

struct Exercise {
  std::string chapter;
  std::string name;
  std::string title;
  std::string lesson_anchor;
  Api api;
  int points;
  Words uses;
  bool gpu_forgives_starter;
  bool gpu_only;
  bool timed;
  std::string obstacle;  // why the tree that wrote this catalogue cannot build it; usually empty
  fs::path file, starter, solution, lesson, hints, include, mistakes, alternatives, mutants;

  std::string id() const { return chapter + "/" + name; }
};

using Exercises = std::vector<const Exercise*>;

struct Catalog {
  static Catalog read(const fs::path& json_file);

  Exercises all() const;

  // An ID is CHAPTER/NAME, NAME, the path of the learner's file, or a chapter's folder name or
  // number for all of it. The result is in the book's order. An unknown ID throws.
  Exercises select(const Words& ids) const;

  const Chapter& chapter(const std::string& name_or_number) const;

  std::vector<Chapter> chapters;
  std::vector<Exercise> exercises;
};

// The hints in a hints file: what follows each "## " heading.
Words parse_hints(const std::string& markdown);

}  // namespace runner
