#include "dependencies.hpp"

#include <fmt/core.h>

#include <set>
#include <sys/files.hpp>

#include "rewording.hpp"
#include "toolchain.hpp"

namespace cpu_device::compiler {
namespace {

namespace fs = std::filesystem;

std::string escaped_for_make(const std::string& file) {
  return sys::replace_all(sys::replace_all(sys::replace_all(file, " ", "\\ "), "#", "\\#"), "$",
                          "$$");
}

// The line of a user's file that includes `header`, if there is one.
Place place_of_include(const Words& files, const std::string& header) {
  for (const std::string& file : files) {
    if (is_system_file(file)) continue;
    int number = 0;
    for (const std::string& line : sys::split(sys::read_file(file), '\n')) {
      ++number;
      if (matches(line, {("*#*include*" + header + "*").c_str()})) return {file, number};
    }
  }
  return {};
}

}  // namespace

Words dependency_options(const fs::path& scratch, const std::string& side) {
  return {"-MD", "-MF", scratch / (side + ".d"), "-MT", "object"};
}

Words read_dependencies(const fs::path& scratch) {
  Words files;
  std::set<std::string> seen;
  for (const char* side : {"host.d", "device.d"}) {
    if (!fs::exists(scratch / side)) continue;
    std::string text = sys::read_file(scratch / side);
    text = sys::trim(sys::replace_all(text.substr(text.find(':') + 1), "\\\n", " "));
    text = sys::replace_all(sys::replace_all(text, "\\#", "#"), "$$", "$");
    for (const std::string& word : words_of(sys::replace_all(text, "\\ ", "\n"))) {
      const std::string file = sys::replace_all(word, "\n", " ");
      const bool is_temporary =
          sys::starts_with(file, scratch.string()) ||
          (sys::contains(file, "/headers.") && matches(file, {"*[0-9]/headers.cu", "*.pch"}));
      if (!file.empty() && !is_temporary && seen.insert(file).second) files.push_back(file);
    }
  }
  return files;
}

Diagnostics toolkit_headers_among(const Words& files) {
  for (const std::string& file : files) {
    const std::string name = file.substr(file.rfind('/') + 1);
    const fs::path folder = fs::path(file).parent_path();
    // CUB includes NVTX wherever it finds it, and works without.
    if (folder.filename() == "nvtx3" && fs::exists(folder.parent_path() / "cuda_runtime.h")) {
      const Place place = place_of_include(files, "nvtx3/" + name);
      if (place.line > 0) return {unsupported(place, "nvtx3/" + name)};
    }
    if (!starts_with_one_of(name, "cu n") || !belongs_to_cuda(name)) continue;
    // cuDNN and NCCL are installed apart from the toolkit.
    const bool is_nvidias =
        fs::exists(folder / "cuda_runtime.h") || is_one_of(name, "cudnn.h nccl.h");
    if (!is_nvidias || fs::equivalent(folder, header_folder())) continue;
    return {unsupported(place_of_include(files, name), name)};
  }
  return {};
}

void write_dependencies(const Options& options, const Words& files, const std::string& object) {
  const Words& words = options.dependencies;
  const auto has = [&](const char* option) {
    return std::count(words.begin(), words.end(), option) > 0;
  };
  const auto value = [&](const char* option, const std::string& otherwise) {
    return has(option) ? words.at(std::find(words.begin(), words.end(), option) - words.begin() + 1)
                       : otherwise;
  };
  if (!has("-MD") && !has("-MMD")) return;
  Words listed;
  for (const std::string& file : files) {
    if (has("-MD") || !is_system_file(file)) listed.push_back(escaped_for_make(file));
  }
  std::string rule =
      fmt::format("{}: {}\n", value("-MT", escaped_for_make(object)), sys::join(listed, " \\\n  "));
  for (std::size_t i = 1; has("-MP") && i < listed.size(); ++i) rule += listed[i] + ":\n";
  sys::write_file(value("-MF", fs::path(object).replace_extension(".d")), rule);
}

}  // namespace cpu_device::compiler
