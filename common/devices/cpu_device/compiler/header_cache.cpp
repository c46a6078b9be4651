#include "header_cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <sys/files.hpp>

namespace cpu_device::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_precompiled = 24;  // of 5 to 15 MB each

// clang ends up with two types called __builtin_va_list if it emits something from a precompiled
// header before it has looked that name up. This variable makes it look first.
constexpr const char* va_list_guard =
    "namespace cpu_device { __attribute__((used)) static char __builtin_va_list; }\n";

// A header beside the source ends them, because copies of the source lie in different folders.
std::string leading_includes(const fs::path& source) {
  std::string includes;
  for (const std::string& each : sys::split(sys::read_text(source), '\n')) {
    const std::string line = sys::trim(each);
    if (sys::ends_with(line, "\\")) break;
    if (line.empty() || sys::starts_with(line, "//")) continue;
    const std::string code = sys::trim(line.substr(0, line.find("//")));
    const bool is_searched = matches(code, {"#include \"*\""}) &&
                             !fs::exists(source.parent_path() / sys::between(code, "\"", "\""));
    if (!is_searched && !matches(code, {"#include <*>"})) break;
    includes += code + "\n";
  }
  return includes;
}

// Other compilers may be at it too.
void remove_least_recent(const fs::path& cache) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::path& entry : fs::directory_iterator(cache)) {
    const auto used = fs::last_write_time(entry, ignored);
    if (fs::exists(entry / "headers.pch", ignored)) entries.emplace_back(used, entry);
  }
  std::sort(entries.rbegin(), entries.rend());
  for (std::size_t i = most_precompiled; i < entries.size(); ++i)
    fs::remove_all(entries[i].second, ignored);
}

// A folder of the cache. A cache that cannot be written is only read.
class Entry {
 public:
  Entry(const fs::path& cache, Words command, std::string includes)
      : command_(std::move(command)), includes_(std::move(includes)) {
    const std::string start = includes_.empty() ? "" : fs::current_path().string() + includes_;
    folder_ = cache / std::to_string(std::hash<std::string>{}(start + sys::join(command_, "\n")));
  }

  const fs::path& folder() const { return folder_; }
  fs::path precompiled() const { return folder_ / "headers.pch"; }

  // True the first time.
  bool note_sighting() const {
    std::error_code ignored;
    const bool is_new = fs::create_directories(folder_, ignored);
    fs::last_write_time(folder_, fs::file_time_type::clock::now(), ignored);
    return is_new;
  }

  // Nobody waits for another compiler that is at it.
  bool is_ready_or_made(const Options& options) const {
    if (fs::exists(precompiled())) return true;
    std::error_code never;
    const auto failure = fs::last_write_time(folder_ / "failed", never);
    if (!never && fs::file_time_type::clock::now() - failure < std::chrono::minutes(10))
      return false;
    const int lock = open((folder_ / "lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    if (lock < 0) return false;
    try {
      if (flock(lock, LOCK_EX | LOCK_NB) == 0 && !fs::exists(precompiled())) precompile(options);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): a full disk, or removed
    }
    close(lock);
    return fs::exists(precompiled());
  }

 private:
  void precompile(const Options& options) const {
    sys::write_file(folder_ / "headers.cu", includes_ + va_list_guard);
    const sys::Outcome outcome =
        run_tool(options, command_ + words_of("-S -Xclang -emit-pch -fpch-instantiate-templates") +
                              Words{folder_ / "headers.cu", "-o", folder_ / "unfinished"});
    std::error_code ignored;
    if (outcome.ok() && outcome.output.empty()) {
      fs::rename(folder_ / "unfinished", precompiled(), ignored);
      remove_least_recent(folder_.parent_path());
    } else {
      fs::remove(folder_ / "unfinished", ignored);
      sys::write_file(folder_ / "failed", outcome.output);
    }
  }

  Words command_;
  std::string includes_;
  fs::path folder_;
};

// Empty in an installation.
fs::path cache_folder() {
  const char* chosen = std::getenv(header_cache_variable);
  if (chosen != nullptr) return *chosen != '\0' ? fs::absolute(chosen) : fs::path();
  const fs::path folder = library_folder().parent_path() / "precompiled_headers";
  return fs::exists(folder) ? folder : fs::path();
}

// A header or clang itself has changed, or another compiler has just removed the file.
bool is_stale(const sys::Outcome& outcome) {
  return !outcome.ok() && matches(outcome.output, {"*precompiled header*", "*precompiled file*",
                                                   "*PCH file*", "*AST file*"});
}

// CUDA's own headers do not depend on the user's include folders.
Words without_include_folders(Words command) {
  const auto is_folder = [](const std::string& word) { return sys::starts_with(word, "-I"); };
  command.erase(std::remove_if(command.begin(), command.end(), is_folder), command.end());
  return command;
}

}  // namespace

sys::Outcome run_front_end(const Options& options, const Words& command, const std::string& source,
                           const Words& outputs) {
  const Words ordinary = command + outputs + Words{source};
  const fs::path cache = cache_folder();
  const auto count = [&](const char* word) {
    return std::count(ordinary.begin(), ordinary.end(), word);
  };
  if (cache.empty() || count("-include") != 1 || count("cuda") == 0 || count("-remap-file") > 0)
    return run_tool(options, ordinary);

  const std::string includes = leading_includes(source);
  const Entry basic(cache, without_include_folders(command), "");
  const Entry own(cache, command, includes);
  basic.note_sighting();
  const bool has_own = !includes.empty() && !own.note_sighting() && own.is_ready_or_made(options);
  if (!has_own && !basic.is_ready_or_made(options)) return run_tool(options, ordinary);

  const Entry& entry = has_own ? own : basic;
  const Words quick =
      ordinary + Words{"-Xclang",           "-include-pch", "-Xclang",
                       entry.precompiled(), "-Xclang",      "-fmodules-validate-system-headers"};
  sys::Outcome outcome = run_tool(options, quick);
  std::error_code ignored;
  if (is_stale(outcome) && fs::remove(entry.precompiled(), ignored) &&
      entry.is_ready_or_made(options)) {
    outcome = run_tool(options, quick);
  }
  // A header without a guard has been read twice.
  const bool is_doubtful = sys::contains(outcome.output, entry.folder().string()) ||
                           (has_own && matches(outcome.output, {"*redefin*", "*redeclar*"}));
  return is_stale(outcome) || is_doubtful ? run_tool(options, ordinary) : outcome;
}

}  // namespace cpu_device::compiler
