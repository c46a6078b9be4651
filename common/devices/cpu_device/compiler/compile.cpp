#include "compile.hpp"

#include <fmt/core.h>

#include <future>
#include <sys/files.hpp>

#include "dependencies.hpp"
#include "device_side.hpp"
#include "host_side.hpp"
#include "ir_rules.hpp"
#include "repairs.hpp"
#include "rewording.hpp"
#include "source_rules.hpp"
#include "toolchain.hpp"

namespace cpu_device::compiler {
namespace {

namespace fs = std::filesystem;

struct Sides {
  DeviceSide device;
  HostSide host;
  Words dependencies;
};

// Prints the messages, and throws unless both sides are fine.
Sides compile_sides(const Options& options, const std::string& source, const fs::path& scratch) {
  if (!fs::is_regular_file(source))
    throw std::invalid_argument(fmt::format("there is no file '{}'", source));
  const bool has_device_side = is_cuda(options, source);
  Copies repaired(scratch);
  Sides sides;
  Diagnostics said;
  do {
    const Words copies = repaired.options();
    auto host = std::async(std::launch::async, compile_host_side, options, source, copies, scratch);
    if (has_device_side) sides.device = compile_device_side(options, source, copies, scratch);
    sides.host = host.get();
    said = has_device_side ? merge_sides(sides.device.from_clang, sides.host.from_clang)
                           : sides.host.from_clang;
  } while (repair(said, repaired));

  sides.dependencies = read_dependencies(scratch);
  report(toolkit_headers_among(sides.dependencies), false);
  said = reworded(said);
  const auto add = [&](const Diagnostics& more) {
    said.insert(said.end(), more.begin(), more.end());
  };
  add(sides.device.from_rules);
  if (sides.device.module) {
    add(check_overloads(*sides.device.module, sides.host.symbols));
    add(check_source(options, source, sides.dependencies, *sides.device.module, repaired));
  }
  report(said, options.warnings_are_errors);
  return sides;
}

// Host code of other files may name these, and clang keeps their stand-ins to this one.
Words shared_variables(const Sides& sides) {
  Words names;
  for (const std::string& line : sides.device.module->variables) {
    if (line.empty()) continue;  // where threadIdx was declared
    const std::string name = name_at(line, 0);
    if (sides.device.module->has_qualifiers(name) && sides.host.symbols.count(name) > 0 &&
        !matches(line, {"* = internal *", "* = linkonce*", "* = weak*"})) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

void compile_object(const Options& options, const std::string& source, const std::string& object) {
  const sys::TempDir scratch;
  Sides sides = compile_sides(options, source, scratch.path());
  if (options.relocatable && sides.device.module) sides.host.exported = shared_variables(sides);
  write_object(options, sides.host, sides.device.ptx, scratch.path(), object);
  write_dependencies(options, sides.dependencies, object);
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
