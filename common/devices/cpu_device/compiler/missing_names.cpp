#include "missing_names.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>
#include <sys/text.hpp>

namespace cpu_device::compiler {
namespace {

bool matches_any(const std::string& text, std::initializer_list<const char*> patterns) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const char* pattern) { return fnmatch(pattern, text.c_str(), 0) == 0; });
}

bool says_something_is_missing(const std::string& message) {
  return matches_any(message, {"*was not declared*", "*has not been declared*", "*not name a type*",
                               "*no arguments to*", "*No such file*", "*undeclared identifier*",
                               "*unknown type name*", "*no template named*", "*file not found*"});
}

bool belongs_to_cuda(const std::string& name) {
  return matches_any(
      name, {"cuda[A-Z/]*",  "cuda_*.h",   "cu[A-Z]*",    "CU[a-z]*", "__*",
             "atomic[A-Z]*", "tex[123]D*", "surf[123]D*", "clock64",  "cooperative_groups*",
             "cub/*",        "cublas*",    "cudnn*",      "cufft*",   "curand*",
             "cusolver*",    "cusparse*",  "mma.h",       "nccl*",    "npp*",
             "nvrtc*",       "nvtx*",      "thrust*"});
}

// g++ quotes a name but not a header; clang quotes both. Quotes are curly in some locales.
std::string subject_of(std::string message) {
  message = sys::replace_all(sys::replace_all(message, "‘", "'"), "’", "'");
  const auto pieces = sys::split(message, '\'');
  return pieces.size() > 1 ? pieces[1] : message.substr(0, message.find(':'));
}

// Where the toolkit's headers lie among the system's, they are found, and then fail to compile.
std::string toolkit_header_in(const std::string& line) {
  constexpr std::string_view folder = "/include/";
  const std::string path = line.substr(0, line.find(':'));
  const std::size_t at = path.rfind(folder);
  if (at == std::string::npos || sys::contains(path, "cpu_device/")) return "";
  const std::string header = path.substr(at + folder.size());
  const std::string top = header.substr(0, header.find('/'));
  return belongs_to_cuda(header) && sys::contains(line, "error: ") ? top : "";
}

}  // namespace

std::string advice_on_missing_names(const std::string& messages) {
  std::set<std::string> names;
  for (const std::string& line : sys::split(messages, '\n')) {
    if (const std::string header = toolkit_header_in(line); !header.empty()) names.insert(header);
    if (sys::contains(line, "no member named") && sys::contains(line, "cudaDeviceProp")) {
      names.insert("the property " + subject_of(line.substr(line.find("no member named"))));
    }
    constexpr std::string_view label = "error: ";
    const auto start = line.find(label);
    if (start == std::string::npos || !says_something_is_missing(line)) continue;
    const std::string name = subject_of(line.substr(start + label.size()));
    if (belongs_to_cuda(name) && toolkit_header_in(line).empty()) names.insert(name);
  }
  std::string advice;
  for (const std::string& name : names) {
    advice += fmt::format(
        "note: unless it is misspelled, the CPU device does not support {}; that needs a GPU\n",
        name);
  }
  return advice;
}

}  // namespace cpu_device::compiler
