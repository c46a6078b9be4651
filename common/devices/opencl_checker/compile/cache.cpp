// Most saves change only the host's code, so the PTX of recent sources is kept in the build tree.
#include <fmt/core.h>

#include <map>
#include <ocl_checker/encoding.hpp>
#include <sys/files.hpp>

#include "compile.hpp"
#include "compiler/toolchain.hpp"

namespace ocl_checker {
namespace {

namespace fs = std::filesystem;

// A source has one place among these, which it takes from whatever was there.
constexpr std::size_t cache_files = 256;

struct CacheEntry {
  std::string key;
  Compiled compiled;

  auto fields() { return std::tie(key, compiled); }
};

// Changes with anything that makes the PTX.
std::string version_of_tools() {
  std::vector<fs::path> files = {cpu_device::compiler::clang(), "/proc/self/exe"};
  for (const auto& header : fs::directory_iterator(fs::path(OPENCL_BUILT_INS).parent_path()))
    files.push_back(header);
  std::string version;
  for (const fs::path& file : files) {
    std::error_code ignored;
    version += fmt::format("{} {}\n", file.string(),
                           fs::last_write_time(file, ignored).time_since_epoch().count());
  }
  return version;
}

Compiled compile_through_files(const Source& source, const std::string& key) {
  const fs::path file =
      fs::path(OPENCL_PTX_CACHE) / std::to_string(std::hash<std::string>()(key) % cache_files);
  try {
    const auto entry = decode<CacheEntry>(sys::read_file(file));
    if (entry.key == key) return entry.compiled;
  } catch (const std::exception&) {  // it is missing or damaged
  }
  CacheEntry entry{key, compile(source)};
  try {
    if (entry.compiled.obstacle.empty()) sys::write_file(file, encode(entry));
  } catch (const std::system_error&) {  // in grading, the tree cannot be written
  }
  return entry.compiled;
}

}  // namespace

const Compiled& compile_once(const Source& source) {
  static std::map<std::string, Compiled> known;
  static const std::string version = version_of_tools();
  const std::string key = fmt::format("{}{}\n{}", version, source.options, source.text);
  // An included file may have changed.
  if (sys::contains(source.text, "include")) return known[key] = compile(source);
  const auto found = known.find(key);
  return found != known.end() ? found->second : known[key] = compile_through_files(source, key);
}

}  // namespace ocl_checker
