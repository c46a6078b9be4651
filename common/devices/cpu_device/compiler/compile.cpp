#include "compile.hpp"

#include <fmt/core.h>

#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <sys/files.hpp>
#include <sys/stack.hpp>

#include "toolchain.hpp"

namespace cpu_device::compiler {
namespace {

std::string ptx_of(const Options& options, const std::string& source) {
  const sys::TempDir scratch;
  const std::string ir = scratch.path() / "a.ll";
  const std::string inlined = scratch.path() / "b.bc";
  const std::string ptx = scratch.path() / "c.ptx";
  run_step(options, front_end(options) + cuda_options(options) +
                        words_of("--cuda-device-only -S -emit-llvm -O2 -Xclang -disable-llvm-passes "
                                 "-gline-tables-only -Xclang -target-feature -Xclang +ptx75") +
                        Words{source, "-o", ir});
  std::string text;
  for (std::string line : sys::split(sys::read_file(ir), '\n')) {
    if (sys::starts_with(line, "attributes #") && sys::contains(line, "mustprogress"))
      line = sys::replace_all(sys::replace_all(line, " noinline", ""), "= {", "= { alwaysinline");
    text += line + "\n";
  }
  sys::write_file(ir, text);
  const Words cc1 = Words{clang()} + words_of("-cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_86 -target-feature +ptx75");
  run_step(options, cc1 + Words{"-O0", "-emit-llvm-bc", ir, "-o", inlined});
  run_step(options, cc1 + words_of("-O2 -disable-llvm-passes -S -fno-verbose-asm") + Words{inlined, "-o", ptx});
  return sys::read_file(ptx);
}

}  // namespace

void compile_object(const Options& options, const std::string& source, const std::string& object) {
  const sys::TempDir scratch;
  const std::string binary = scratch.path() / "binary";
  Words command = front_end(options) + options.dependencies +
                  words_of("-O0 -fPIC -fsanitize=thread -mllvm -tsan-instrument-func-entry-exit=0 "
                           "-mllvm -tsan-instrument-read-before-write -fno-builtin -gdwarf-4 -g1") + options.host;
  if (sys::ends_with(source, ".cu")) {
    sys::write_file(binary, ptx_of(options, source) + '\0');
    command += cuda_options(options) + Words{"--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", binary};
  } else {
    command.push_back(options.standard);
  }
  run_step(options, command + Words{"-c", source, "-o", object});
  Words rename = {"objcopy", object};
  for (const char* name : {"memcpy", "memmove", "memset"})
    rename.push_back(fmt::format("--redefine-sym={0}=cpu_device_{0}", name));
  run_step(options, rename);
}

void compile_ptx(const Options& options, const std::string& source, const std::string& ptx) {
  sys::write_file(ptx, ptx_of(options, source));
}

void preprocess(const Options& options, const std::string& source) {
  run_step(options, front_end(options) + cuda_options(options) + options.dependencies + Words{"--cuda-host-only", "-E", source});
}

}  // namespace cpu_device::compiler
