#include "compile.hpp"

#include <fmt/core.h>

#include <future>
#include <sys/files.hpp>

#include "device_side.hpp"
#include "host_side.hpp"
#include "ir_rules.hpp"
#include "repairs.hpp"
#include "rewording.hpp"
#include "toolchain.hpp"

namespace cpu_device::compiler {
namespace {

namespace fs = std::filesystem;

struct Sides {
  DeviceSide device;
  HostSide host;
};

// Prints the messages, and throws unless both sides are fine.
Sides compile_sides(const Options& options, const std::string& source, const fs::path& scratch) {
  if (!fs::is_regular_file(source))
    throw std::invalid_argument(fmt::format("there is no file '{}'", source));
  const bool has_device_side = is_cuda(options, source);
  Repairs repairs(scratch);
  Sides sides;
  Diagnostics said;
  do {
    const Words copies = repairs.options();
    auto host = std::async(std::launch::async, compile_host_side, options, source, copies, scratch);
    if (has_device_side) sides.device = compile_device_side(options, source, copies, scratch);
    sides.host = host.get();
    said = has_device_side ? merge_sides(sides.device.from_clang, sides.host.from_clang)
                           : sides.host.from_clang;
  } while (repairs.repair(said));

  said = reworded(said);
  const auto add = [&](const Diagnostics& more) {
    said.insert(said.end(), more.begin(), more.end());
  };
  add(sides.device.from_rules);
  if (sides.device.module) add(check_overloads(*sides.device.module, sides.host.symbols));
  report(said, options.warnings_are_errors);
  return sides;
}

// The value of an option such as -MF, or else `otherwise`.
std::string dependency_setting(const Options& options, std::string_view option,
                               const std::string& otherwise) {
  const Words& words = options.dependencies;
  const auto found = std::find(words.begin(), words.end(), option);
  return found == words.end() ? otherwise : *(found + 1);
}

// One rule for make, with the headers of both sides.
void write_dependencies(const Options& options, const fs::path& scratch,
                        const std::string& object) {
  if (!fs::exists(scratch / "host.d")) return;
  Words files;
  std::set<std::string> seen;
  for (const char* side : {"host.d", "device.d"}) {
    if (!fs::exists(scratch / side)) continue;
    std::string text = sys::read_file(scratch / side);
    text = sys::replace_all(text.substr(text.find(':') + 1), "\\\n", " ");
    for (const std::string& word : words_of(sys::replace_all(sys::trim(text), "\\ ", "\n"))) {
      const bool is_temporary =
          sys::starts_with(word, scratch.string()) || matches(word, {"*/headers.cu", "*.pch"});
      if (!word.empty() && !is_temporary && seen.insert(word).second)
        files.push_back(sys::replace_all(word, "\n", "\\ "));
    }
  }
  const std::string target =
      dependency_setting(options, "-MT", sys::replace_all(object, " ", "\\ "));
  std::string rule = fmt::format("{}: {}\n", target, sys::join(files, " \\\n  "));
  if (std::count(options.dependencies.begin(), options.dependencies.end(), "-MP") > 0) {
    for (std::size_t i = 1; i < files.size(); ++i) rule += files[i] + ":\n";
  }
  sys::write_file(dependency_setting(options, "-MF", fs::path(object).replace_extension(".d")),
                  rule);
}

}  // namespace

void compile_object(const Options& options, const std::string& source, const std::string& object) {
  const sys::TempDir scratch;
  const Sides sides = compile_sides(options, source, scratch.path());
  write_object(options, sides.host, sides.device.ptx, scratch.path(), object);
  write_dependencies(options, scratch.path(), object);
}

void compile_ptx(const Options& options, const std::string& source, const std::string& ptx) {
  const sys::TempDir scratch;
  sys::write_file(ptx, compile_sides(options, source, scratch.path()).device.ptx);
}

void preprocess(const Options& options, const std::string& source) {
  Words command = front_end_for_host(options, source) + options.dependencies + Words{"-E", source};
  if (!options.output.empty()) command += {"-o", options.output};
  if (!sys::run(sys::Command(command, sys::Output::inherit)).ok()) throw Failure{1};
}

}  // namespace cpu_device::compiler
