#include "toolchain.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cpu_device/checks.hpp>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace cpu_device::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view message_options =
    "-fno-caret-diagnostics -fno-color-diagnostics -fno-diagnostics-fixit-info -fmessage-length=0 "
    "-fno-crash-diagnostics -ftemplate-backtrace-limit=0 -Qunused-arguments "
    "-Wno-unknown-warning-option -Wno-ignored-optimization-argument -Wno-unknown-pragmas";

// What nvcc and g++ take with a warning or without, and clang would not.
constexpr std::string_view leniency =
    "-fno-strict-aliasing -fno-strict-return -Wno-error=c++11-narrowing -Wno-register "
    "-Wno-error=reserved-user-defined-literal -Wno-error=non-pod-varargs "
    "-Wno-error=address-of-temporary -Wno-error=dynamic-exception-spec -Wno-vla-cxx-extension "
    "-Wno-c99-designator -Wno-unused-lambda-capture -Wno-unused-private-field -Wno-missing-braces "
    "-Wno-pass-failed";

// The C and C++ libraries are those of the tree's compiler, with clang's built-in headers between
// them. That hides clang's "cuda_wrappers", which offer kernels more of the library than nvcc does.
Words system_folders() {
  Words options = {"-nostdlibinc"};
  for (const std::string& folder : sys::split(CPU_NVCC_SYSTEM_FOLDERS, ':'))
    options += {sys::contains(folder, "/c++") ? "-isystem" : "-idirafter", folder};
  return options;
}

// A toolkit's own folder is left out, and one that NVIDIA's headers share with others comes last.
Words without_toolkit(const std::string& option) {
  if (!sys::starts_with(option, "-I")) return {option};
  const fs::path folder = option.substr(2);
  std::error_code ignored;
  if (!fs::exists(folder / "cuda_runtime.h", ignored)) return {option};
  const bool is_shared = fs::exists(folder / "stdio.h") || fs::exists(folder / "../conda-meta");
  return is_shared ? Words{"-idirafter", folder} : Words{};
}

}  // namespace

std::string clang() {
  const char* chosen = std::getenv(clang_variable);
  return chosen != nullptr ? chosen : CPU_NVCC_CLANG;
}

Words linker() { return sys::split(CPU_NVCC_LINKER, ':'); }

// A build tree has a link where an installation has the folder.
fs::path header_folder() {
  return fs::canonical(fs::read_symlink("/proc/self/exe").parent_path() / CPU_NVCC_HEADERS);
}

fs::path library_folder() {
  Dl_info library{};
  dladdr(dlsym(RTLD_DEFAULT, "_ZN3sys3runERKNS_7CommandE"), &library);
  return fs::canonical(library.dli_fname).parent_path();
}

Words front_end(const Options& options) {
  Words command = {clang(), "-isystem", header_folder()};
  for (const std::string& option : options.front_end) command += without_toolkit(option);
  // Fortified builds call __memcpy_chk, which would pass the runtime by.
  return command + system_folders() + words_of(message_options) + words_of(leniency) +
         Words{"-U_FORTIFY_SOURCE"};
}

Words cuda_options(const Options& options) {
  Words words = words_of(
      "-x cuda -nocudainc -nocudalib --cuda-path=/nonexistent --cuda-gpu-arch=sm_86 "
      "-Wno-unknown-cuda-version -Wcuda-compat -Xclang -target-sdk-version=11.5 -D__CUDACC__ "
      "-D__CUDACC_EXTENDED_LAMBDA__ -Xclang -fcuda-allow-variadic-functions "
      "-include cuda_runtime.h");
  // Our headers need C++17, which takes nearly all older code.
  words.push_back(matches(options.standard, {"*++[09]?", "*++1[14]"}) ? "-std=gnu++17"
                                                                      : options.standard);
  words += options.relaxed_constexpr ? Words{"-D__CUDACC_RELAXED_CONSTEXPR__"}
                                     : Words{"-Xclang", "-fno-cuda-host-device-constexpr"};
  if (options.relocatable) words.emplace_back("-D__CUDACC_RDC__");
  if (options.fast_math) words.emplace_back("-D__USE_FAST_MATH__");
  return words;
}

sys::Outcome run_tool(const Options& options, const Words& command, OnCrash on_crash) {
  if (options.verbose) fmt::print(stderr, "#$ {}\n", sys::join(command, " "));
  sys::Command tool(command);
  // conda's configuration of clang would put its own headers ahead of ours.
  if (std::count(command.begin(), command.end(), "-nostdlibinc") > 0)
    tool.environment["CLANG_NO_DEFAULT_CONFIG"] = "1";
  sys::Outcome outcome = sys::run(tool);
  const bool has_crashed = outcome.code == SIGSEGV || outcome.code == SIGABRT ||
                           outcome.code == SIGILL || outcome.code == SIGTRAP;
  if (outcome.end == sys::Outcome::End::signalled &&
      !(has_crashed && on_crash == OnCrash::carry_on)) {
    throw std::runtime_error(  // in g++'s words, which the runner knows
        fmt::format("{} signal terminated program {}", strsignal(outcome.code), command[0]));
  }
  if (outcome.code == 127) throw std::runtime_error(sys::trim(outcome.output));
  return outcome;
}

Diagnostics diagnostics_of(const sys::Outcome& outcome) {
  Diagnostics diagnostics = parse_diagnostics(outcome.output);
  if (!outcome.ok() && !has_errors(diagnostics))
    diagnostics.push_back({{}, "clang failed:\n" + sys::trim(outcome.output)});
  return diagnostics;
}

void run_step(const Options& options, const Words& command) {
  const sys::Outcome outcome = run_tool(options, command);
  fmt::print(stderr, "{}", outcome.output);
  if (!outcome.ok()) throw Failure{1};
}

}  // namespace cpu_device::compiler
