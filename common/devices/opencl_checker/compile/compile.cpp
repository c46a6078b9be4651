// clang reads the source with its own declarations of the built-in functions. Those that the source
// calls are then compiled from built_ins/, and the CPU device's compiler does the rest.
#include "compile.hpp"

#include <fmt/core.h>

#include <cctype>
#include <sys/files.hpp>

#include "compiler/device_side.hpp"
#include "compiler/ir_edits.hpp"
#include "compiler/toolchain.hpp"
#include "opencl_edits.hpp"
#include "signatures.hpp"
#include "vector_lanes.hpp"

namespace ocl_checker {
namespace {

using namespace cpu_device::compiler;
namespace fs = std::filesystem;

struct Obstacle {
  std::string reason;
};

// Spaces part the words of build options, except between double quotes.
Words split_options(const std::string& options) {
  Words words{""};
  bool is_quoted = false;
  for (const char c : options) {
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted || std::isspace(static_cast<unsigned char>(c)) == 0) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

// Those that change what the source means. The others only let a driver optimise.
Words language_options(const std::string& options) {
  Words kept = {"-cl-std=CL1.2"};
  bool is_value = false;
  for (const std::string& word : split_options(options)) {
    if (is_value || starts_with_one_of(word, "-D -I -cl-std= -cl-single-precision-constant"))
      kept.push_back(word);
    if (word == "-cl-fast-relaxed-math") kept.emplace_back("-D__FAST_RELAXED_MATH__");
    is_value = is_one_of(word, "-D -I");
  }
  return kept;
}

Words front_end_for(const char* language) {
  return Words{clang()} +
         words_of(
             "-cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_86 -target-feature +ptx75 -w "
             "-fno-caret-diagnostics -ferror-limit 1 -emit-llvm -x") +
         Words{language};
}

Module read_source(const Source& source, const fs::path& scratch) {
  Words command =
      front_end_for("cl") + language_options(source.options) +
      words_of(
          "-finclude-default-header -fdeclare-opencl-builtins -O0 -disable-O0-optnone "
          "-disable-llvm-passes -debug-info-kind=line-directives-only -fdebug-compilation-dir=. "
          "-D__IMAGE_SUPPORT__ -D__OPENCL_VERSION__=300 -U__NVPTX__ -U__PTX__ -I. "
          "-cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,"
          "+cl_khr_3d_image_writes,+__opencl_c_3d_image_writes,+__opencl_c_images,"
          "+__opencl_c_read_write_images,-cl_khr_fp16");
  for (const std::string& word : sanitizer_options()) {
    if (word != "-Xclang") command.push_back(word);
  }
  // C's rules would leave such a function undefined where it is not inlined.
  command += words_of("-Dinline= -D__inline= -D__inline__=");
  for (const char* keyword : {"kernel", "__kernel"})  // the compiler knows kernels by this mark
    command.push_back(fmt::format(R"(-D{0}={0} __attribute__((annotate("__global__"))))", keyword));
  sys::write_file(scratch / "source.cl",
                  fmt::format("#line 1 \"{}\"\n{}\n", source_file, source.text));
  const sys::Outcome outcome = run_tool(
      {}, command + Words{scratch / "source.cl", "-o", scratch / "source.ll"}, OnCrash::carry_on);
  if (!outcome.ok())
    throw Obstacle{"clang cannot compile its source: " +
                   sys::between(outcome.output, "error: ", "\n")};
  return Module(sys::read_file(scratch / "source.ll"));
}

Words called_built_ins(const Module& module) {
  Words symbols;
  for (const std::string& line : module.rest) {
    if (!sys::starts_with(line, "declare ")) continue;
    const std::string symbol = name_at(line, line.find('@'));
    if (!name_in(symbol).empty()) symbols.push_back(symbol);
  }
  return symbols;
}

bool uses_work_groups(const Module& module) {
  const Words symbols = called_built_ins(module);
  return sys::contains(module.text(), "addrspace(3)") ||
         std::any_of(symbols.begin(), symbols.end(), [](const std::string& symbol) {
           return matches(name_in(symbol), {"*local*", "*group*", "barrier"});
         });
}

Module compile_built_ins(const Words& symbols, const fs::path& scratch) {
  // Line N + 1 of the file defines the symbol N.
  std::string text = "namespace opencl {\n";
  for (const std::string& symbol : symbols) text += definition_of(symbol) + "\n";
  sys::write_file(scratch / "library.cpp", text + "}\n");
  const sys::Outcome outcome = run_tool(
      {},
      front_end_for("c++") +
          words_of(
              "-std=c++17 -O1 -fno-builtin -fno-jump-tables -relaxed-aliasing -fwrapv "
              "-ffp-contract=off -discard-value-names -mllvm -inline-threshold=10000 -include") +
          Words{OPENCL_BUILT_INS, scratch / "library.cpp", "-o", scratch / "library.ll"},
      OnCrash::carry_on);
  if (outcome.ok()) return Module(sys::read_file(scratch / "library.ll"));
  const std::size_t index =
      std::atoi(sys::between(outcome.output, "library.cpp:", ":").c_str()) - 2;
  if (index >= symbols.size()) throw Obstacle{"clang failed: " + sys::trim(outcome.output)};
  throw Obstacle{fmt::format("the checker lacks the function {}", name_in(symbols[index]))};
}

// A kernel may be called like any function, and PTX cannot do that.
void inline_kernels(Module& module) {
  for (Function& function : module.functions) {
    if (module.has(function.name, "__global__"))
      function.header.insert(function.header.rfind(" #"), " alwaysinline");
  }
}

}  // namespace

Compiled compile(const Source& source) {
  const sys::TempDir scratch;
  try {
    DeviceSide side;
    Module& module = side.module.emplace(read_source(source, scratch.path()));
    const bool has_groups = uses_work_groups(module);
    access_lanes_alone(module);
    mark_unset_vectors(module);
    keep_loads(module);
    expand_printf(module);
    prepare_for_back_end(module, {});
    inline_kernels(module);
    if (!has_groups) guard_kernels(module);
    link_library(module, compile_built_ins(called_built_ins(module), scratch.path()));
    run_back_end({}, source_file, scratch.path(), side);
    if (!has_errors(side.from_rules)) return {"", side.ptx, has_groups};
    const Diagnostic& error = side.from_rules[0];
    const bool is_clangs =
        error.severity == Severity::unsupported && sys::contains(error.text, "clang");
    return {is_clangs ? "it cannot be compiled for the checker (" + error.advice + ")"
                      : sys::replace_all(error.text, "shared memory", "local memory"),
            ""};
  } catch (const Obstacle& obstacle) {
    return {obstacle.reason, ""};
  }
}

}  // namespace ocl_checker
