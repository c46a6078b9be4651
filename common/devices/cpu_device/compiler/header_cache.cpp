#include "header_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <optional>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

namespace cpu_device::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_precompiled = 12;  // of 30 to 50 MB each

struct Halves {
  std::string headers;  // without the name of the file that includes them
  std::string rest;     // starts with a line marker
};

// A line marker is: # LINE "FILE" [FLAG...]
std::optional<Halves> split_after_headers(std::string_view text) {
  const std::string_view first = text.substr(0, text.find('\n'));
  if (!sys::starts_with(first, "# ") || !sys::ends_with(first, "\"")) return std::nullopt;
  const std::string_view own_name = first.substr(first.find('"'));
  Halves halves;
  bool is_own = true;
  for (std::size_t at = 0, end = 0; (end = text.find('\n', at)) != text.npos; at = end + 1) {
    const std::string_view line = text.substr(at, end + 1 - at);
    const bool is_marker = sys::starts_with(line, "# ");
    if (is_marker) is_own = sys::contains(line, own_name);
    if (!is_own) {
      halves.headers += line;
    } else if (is_marker) {
      if (sys::ends_with(line, "\" 2\n")) halves.headers += "# 1 \"\" 2\n";  // back from a header
      halves.rest = fmt::format("{}{}\n", line.substr(0, line.find('"')), own_name);
    } else if (line.find_first_not_of(" \t\n") == line.npos) {
      halves.rest += line;
    } else {
      halves.rest += text.substr(at);
      return halves;
    }
  }
  return std::nullopt;
}

bool runs_silently(std::vector<std::string> words, std::initializer_list<std::string> more) {
  words.insert(words.end(), more);
  const sys::Outcome outcome = sys::run(sys::Command(words));
  return outcome.ok() && outcome.output.empty();
}

// Other compilers may be at it too.
void remove_least_recent(const fs::path& cache) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::path& entry : fs::directory_iterator(cache)) {
    const auto used = fs::last_write_time(entry / "headers.gch", ignored);
    if (!ignored) entries.emplace_back(used, entry);
  }
  std::sort(entries.rbegin(), entries.rend());
  for (std::size_t i = most_precompiled; i < entries.size(); ++i) {
    fs::remove_all(entries[i].second, ignored);
  }
}

// Making a folder succeeds for one caller only, so nobody waits and nothing is precompiled twice.
void precompile_if_seen(const std::vector<std::string>& compiler, const std::string& headers,
                        const fs::path& entry, const fs::path& scratch) {
  std::error_code ignored;
  if (fs::create_directory(entry, ignored) || !fs::create_directory(entry / "tried", ignored))
    return;
  sys::write_file(scratch / "headers.ii", headers);
  if (runs_silently(compiler, {"-x", "c++-header", "-fpreprocessed", scratch / "headers.ii", "-o",
                               entry / "unfinished"})) {
    fs::rename(entry / "unfinished", entry / "headers.gch", ignored);
    remove_least_recent(entry.parent_path());
  }
}

}  // namespace

bool compile_with_header_cache(const std::vector<std::string>& compiler, std::string_view text,
                               const fs::path& scratch, const std::string& object) {
  const char* cache = std::getenv(header_cache_variable);
  const std::optional<Halves> halves = cache != nullptr ? split_after_headers(text) : std::nullopt;
  if (!halves) return false;

  // These options make no difference to text that is preprocessed and draws no warning.
  std::vector<std::string> command;
  for (const std::string& word : compiler) {
    const bool is_preprocessor_option =
        word.size() > 2 && (sys::starts_with(word, "-I") || sys::starts_with(word, "-D"));
    if (!is_preprocessor_option && word != "-Werror") command.push_back(word);
  }
  const std::size_t key = std::hash<std::string>{}(sys::join(command, "\n") + halves->headers);
  const fs::path entry = fs::path(cache) / std::to_string(key);
  const fs::path precompiled = entry / "headers.gch";
  if (!fs::exists(precompiled)) precompile_if_seen(command, halves->headers, entry, scratch);
  std::error_code missing;
  fs::last_write_time(precompiled, fs::file_time_type::clock::now(), missing);
  if (missing) return false;

  sys::write_file(scratch / "rest.ii",
                  fmt::format("{}\n#pragma GCC pch_preprocess \"{}\"\n{}",
                              text.substr(0, text.find('\n')), precompiled.string(), halves->rest));
  return runs_silently(command, {"-c", scratch / "rest.ii", "-o", object});
}

}  // namespace cpu_device::detail
