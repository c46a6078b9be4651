#include "header_cache.hpp"

#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <sys/files.hpp>

namespace cpu_device::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_precompiled = 48;  // of 3 to 15 MB each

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
    const auto used = fs::last_write_time(entry / "used", ignored);
    if (!ignored) entries.emplace_back(used, entry);
  }
  std::sort(entries.rbegin(), entries.rend());
  for (std::size_t i = most_precompiled; i < entries.size(); ++i)
    fs::remove_all(entries[i].second, ignored);
}

// Making a folder succeeds for one caller only, so nobody waits and nothing is precompiled twice.
void precompile_if_seen(const Options& options, const Words& command, const std::string& includes,
                        const fs::path& entry) {
  std::error_code ignored;
  if (fs::create_directories(entry, ignored) || !fs::create_directory(entry / "tried", ignored))
    return;
  sys::write_file(entry / "headers.cu", includes);
  const sys::Outcome outcome =
      run_tool(options, command + words_of("-S -Xclang -emit-pch -fpch-instantiate-templates") +
                            Words{entry / "headers.cu", "-o", entry / "unfinished"});
  if (!outcome.ok() || !outcome.output.empty()) return;
  sys::write_file(entry / "used", "");
  fs::rename(entry / "unfinished", entry / "headers.pch", ignored);
  remove_least_recent(entry.parent_path());
}

}  // namespace

sys::Outcome run_front_end(const Options& options, const Words& command, const std::string& source,
                           const Words& outputs) {
  const Words ordinary = command + outputs + Words{source};
  const char* cache = std::getenv(header_cache_variable);
  if (cache == nullptr || !sys::ends_with(source, ".cu") ||
      std::count(outputs.begin(), outputs.end(), "-remap-file") > 0) {
    return run_tool(options, ordinary);
  }
  const std::string includes = leading_includes(source);
  const std::string key = sys::join(command, "\n") + includes;
  const fs::path entry = fs::absolute(cache) / std::to_string(std::hash<std::string>{}(key));
  const fs::path precompiled = entry / "headers.pch";
  if (!fs::exists(precompiled)) precompile_if_seen(options, command, includes, entry);
  std::error_code missing;
  fs::last_write_time(entry / "used", fs::file_time_type::clock::now(), missing);
  if (!missing) {
    sys::Outcome outcome =
        run_tool(options, ordinary + Words{"-Xclang", "-include-pch", "-Xclang", precompiled,
                                           "-Xclang", "-fmodules-validate-system-headers"});
    if (outcome.ok()) return outcome;
    if (sys::contains(outcome.output, "has been modified since")) fs::remove_all(entry, missing);
  }
  return run_tool(options, ordinary);
}

}  // namespace cpu_device::compiler
