// A learner's own copy of the fixture book, and the real runner to use on it.
#pragma once

#include <harness/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>
#include <vector>

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using Json = nlohmann::json;

// Catch2 shows the whole text when one of these fails.
#define CHECK_SAYS(text, part) CHECK_FOUND(text, part, true)
#define CHECK_SILENT_ON(text, part) CHECK_FOUND(text, part, false)
#define CHECK_FOUND(text, part, wanted)                     \
  [](const std::string& whole, const std::string& sought) { \
    INFO(whole << "\nlooking for: " << sought);             \
    CHECK(sys::contains(whole, sought) == (wanted));        \
  }(text, part)

constexpr const char* add_file = "exercises/91-sums/fixture_add.cu";
constexpr const char* add_starter = "chapters/91-sums/starters/fixture_add.cu";
constexpr const char* add_solution = "solutions/91-sums/fixture_add.cu";
constexpr const char* invert_file = "exercises/92-pictures/fixture_invert.cu";
constexpr const char* invert_solution = "solutions/92-pictures/fixture_invert.cu";
constexpr const char* progress_file = ".workbook/progress.json";

struct Result {
  int status;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

class Book {
  sys::TempDir scratch_;
  std::string name_;

 public:
  explicit Book(const std::string& name = "fixture", const std::string& folder = "book");

  Words command(const Words& arguments) const;
  Result run(const Words& arguments, const fs::path& folder = ".") const;

  // Paths are relative to the root.
  std::string read(const fs::path& file) const { return sys::read_file(root / file); }
  void write(const fs::path& file, const std::string& text) const {
    sys::write_file(root / file, text);
  }
  void edit(const fs::path& file, const std::string& from, const std::string& to) const;
  bool has(const fs::path& file) const { return fs::exists(root / file); }

  // What `list --json` says of each exercise: "passed pending pending".
  std::string statuses() const;

  const fs::path root;  // with a space in its name
  std::map<std::string, std::string> environment;
  Words wrapper;  // a command that starts the runner
};

inline Book::Book(const std::string& name, const std::string& folder)
    : name_(name), root(fs::canonical(scratch_.path()) / "my book") {
  // Every copy of a book builds its answers in one folder of the tree, so test programs take turns.
  static const sys::FileLock turn(RUNNER_PROGRAM ".tests.lock");
  fs::copy(SOURCE_FOLDER "/" + folder, root, fs::copy_options::recursive);
  fs::create_directory(root / "exercises");
  for (const fs::path& chapter : fs::directory_iterator(root / "chapters")) {
    fs::copy(chapter / "starters", root / "exercises" / chapter.filename());
  }
}

inline Words Book::command(const Words& arguments) const {
  Words words = {RUNNER_PROGRAM, "--this-tree", "--book", name_, "--root", root};
  if (arguments.empty() || arguments[0] != "--device")
    words.insert(words.end(), {"--device", "cpu"});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

inline Result Book::run(const Words& arguments, const fs::path& folder) const {
  const sys::TempDir streams(scratch_.path());
  const fs::path err = streams.path() / "err";
  sys::Command shell(command(arguments));
  shell.argv.insert(shell.argv.begin(), wrapper.begin(), wrapper.end());
  shell.argv.insert(shell.argv.begin(), {"sh", "-c", R"(exec "$@" 2>"$0")", err});
  shell.directory = root / folder;
  shell.environment = environment;
  shell.time_limit_seconds = 600;
  const sys::Outcome outcome = sys::run(shell);
  return {outcome.end == sys::Outcome::End::exited ? outcome.code : -1, outcome.output,
          sys::read_file(err)};
}

inline void Book::edit(const fs::path& file, const std::string& from, const std::string& to) const {
  REQUIRE(sys::contains(read(file), from));
  write(file, sys::replace_all(read(file), from, to));
}

inline std::string Book::statuses() const {
  Words words;
  for (const Json& row : run({"list", "--json"}).json()) words.push_back(row.at("status"));
  return sys::join(words, " ");
}

// An answer to fixture_add whose function has `body`, on line 5.
inline std::string add_with(const std::string& body) {
  return "#include <cstdio>\n#include <cstdlib>\nnamespace exercise {\nint add(int a, int b) {\n" +
         body + "\n}\n}\n";
}
