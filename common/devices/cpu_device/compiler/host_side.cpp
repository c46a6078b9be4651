#include "host_side.hpp"

#include <fmt/core.h>

#include <cpu_device/watched_calls.hpp>
#include <sys/files.hpp>

#include "copied_values.hpp"
#include "dependencies.hpp"
#include "header_cache.hpp"
#include "local_objects.hpp"
#include "status_hooks.hpp"

namespace cpu_device::compiler {
namespace {

// Above -O0, clang merges and drops accesses before it instruments them.
constexpr std::string_view instrumentation =
    "-O0 -fsanitize=thread -mllvm -tsan-instrument-func-entry-exit=0 -mllvm "
    "-tsan-instrument-read-before-write -mllvm -tsan-distinguish-volatile -fno-builtin-memcpy "
    "-fno-builtin-memmove "
    "-fno-builtin-memset -fPIC -gdwarf-4 -gline-tables-only";

// The object's instrumented copies of library templates get names of their own. Otherwise they
// would stand in for the libraries' copies, even while the runtime is writing a report.
void read_symbols(const Options& options, const std::string& object, HostSide& side) {
  // Left to guess the format, nm loads every linker plugin, which takes longer than its work.
  const sys::Outcome listed =
      run_tool(options, {"nm", "--target=elf64-little", "--portability", "--defined-only", object});
  if (!listed.ok()) throw std::runtime_error(sys::trim(listed.output));
  for (const std::string& line : sys::split(listed.output, '\n')) {
    const std::string name = line.substr(0, line.find(' '));
    side.symbols.insert(name);
    if (matches(line, {"* [Wn] *"}) &&
        matches(name, {"_ZSt*", "_ZNS*", "_ZNKS*", "_ZN3fmt*", "_ZNK3fmt*"})) {
      side.renamings += fmt::format("{0} {0}.checked\n", name);
    }
  }
  for (const std::string& name : words_of(memory_functions) + words_of(thread_functions)) {
    if (side.symbols.count(name) == 0) side.renamings += fmt::format("{0} cpu_device_{0}\n", name);
  }
}

// `ir` is what clang's front end wrote, which is not instrumented yet.
sys::Outcome instrument_and_compile(const Options& options, const std::string& ir,
                                    const std::string& object) {
  Module module(sys::read_file(ir));
  insert_status_hooks(module);
  expose_local_objects(module);
  mark_copied_values(module);
  sys::write_file(ir, module.text());
  return run_tool(options, Words{clang()} + words_of(instrumentation) + options.host +
                               Words{"-w", "-Qunused-arguments", "-c", ir, "-o", object});
}

}  // namespace

bool is_cuda(const Options& options, const std::string& source) {
  return options.all_are_cuda || sys::ends_with(source, ".cu");
}

Words front_end_for_host(const Options& options, const std::string& source) {
  Words command = front_end(options) + words_of(instrumentation) + options.host;
  if (options.unchecked) command.emplace_back("-O2");
  if (is_cuda(options, source)) return command + cuda_options(options) + Words{"--cuda-host-only"};
  return sys::ends_with(source, ".c") ? command : command + Words{"-x", "c++", options.standard};
}

HostSide compile_host_side(const Options& options, const std::string& source, const Words& more,
                           const std::filesystem::path& scratch) {
  const std::string object = scratch / "host.o";
  const std::string ir = scratch / "host.ll";
  Words outputs = more + dependency_options(scratch, "host");
  outputs += options.unchecked
                 ? Words{"-c", "-o", object}
                 : Words{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", ir};
  if (is_cuda(options, source)) {
    sys::write_file(scratch / "gap", "PTX");
    outputs += {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", scratch / "gap"};
  }
  sys::Outcome outcome =
      run_front_end(options, front_end_for_host(options, source), source, outputs);
  HostSide side;
  side.from_clang = diagnostics_of(outcome);
  if (outcome.ok() && !options.unchecked) {
    outcome = instrument_and_compile(options, ir, object);
    for (const Diagnostic& error : diagnostics_of(outcome)) side.from_clang.push_back(error);
  }
  if (outcome.ok()) read_symbols(options, object, side);
  return side;
}

void write_object(const Options& options, const HostSide& side, const std::string& ptx,
                  const std::filesystem::path& scratch, const std::string& object) {
  const std::string names = scratch / "names";
  sys::write_file(names, side.renamings);
  Words command = {"objcopy", "--redefine-syms=" + names, scratch / "host.o", object};
  for (const std::string& name : side.exported) command.push_back("--globalize-symbol=" + name);
  // clang leaves the section out of a file that has no kernel and no variable to register.
  if (side.symbols.count("__cuda_fatbin_wrapper") > 0) {
    const std::string binary = scratch / "binary";
    sys::write_file(binary, ptx + '\0');
    command += {"--update-section", ".nv_fatbin=" + binary};
  }
  run_step(options, command);
}

}  // namespace cpu_device::compiler
