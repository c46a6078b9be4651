// cpu-nvcc COMPILER [OPTION...] -o OBJECT -c FILE.cu
//
// Takes an ordinary compile command, which lets CMake use it as a compiler launcher, and carries it
// out in four steps: preprocess, rewrite, compile with every access instrumented, and point the
// object's memcpy, printf and the like at the runtime.
#include <fmt/core.h>

#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <cstring>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

#include "header_cache.hpp"
#include "host_calls.hpp"
#include "missing_names.hpp"
#include "rewrite.hpp"
#include "struct_copies.hpp"

namespace {

using namespace cpu_device::detail;
using Words = std::vector<std::string>;

// Above -O0 clang merges and drops accesses before it instruments them.
constexpr const char* clang_options =
    "-O0 -mllvm -tsan-instrument-func-entry-exit=0 -mllvm -tsan-instrument-read-before-write "
    "-mllvm -tsan-distinguish-volatile -Qunused-arguments -Wno-parentheses-equality "
    "-Wno-unused-lambda-capture";
// At -O0 g++ misses struct copies; with SRA it splits a float4 into four accesses. It also
// misses a struct passed to a call that is not inlined, which -fPIC would make of most calls.
constexpr const char* gcc_options =
    "-O1 --param tsan-instrument-func-entry-exit=0 --param tsan-distinguish-volatile=1 "
    "-fno-semantic-interposition -fno-tree-sra -Wno-tsan";
// Without "strict", g++ and newer clangs take a struct's last array to be of any length. g++
// lets a struct just past the end be copied, which only "object-size" sees.
constexpr const char* gcc_index_checks = "-fsanitize=bounds-strict,object-size";
constexpr const char* clang_index_checks = "-fsanitize=array-bounds";
constexpr const char* shared_options =
    "-fsanitize=thread,alignment -fno-builtin -gdwarf-4 -g1 -pipe -fno-strict-aliasing "
    "-Wno-unknown-pragmas";

// What the runtime must see, or do differently inside a kernel. The last two are `new`.
constexpr const char* redirected_functions =
    "memcpy memmove memset printf __assert_fail malloc _Znwm _Znam";

Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

struct Job {
  Words compiler;            // with the options that both steps take
  Words dependency_options;  // -MD and its companions, for the first step only
  std::string source;
  std::string object;
};

Job parse(const Words& words) {
  Job job;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "-o" || word == "-c") {
      (word == "-o" ? job.object : job.source) = words.at(++i);
    } else if (word == "-x") {
      ++i;
    } else if (sys::starts_with(word, "-M")) {
      job.dependency_options.push_back(word);
      if (word == "-MF" || word == "-MT") job.dependency_options.push_back(words.at(++i));
    } else {
      job.compiler.push_back(word);
    }
  }
  if (job.compiler.empty() || job.source.empty() || job.object.empty()) {
    throw std::invalid_argument("usage: cpu-nvcc COMPILER [OPTION...] -o OBJECT -c FILE.cu");
  }
  return job;
}

struct StepFailed {
  int exit_status;
};

void run_step(const Words& words) {
  const sys::Outcome outcome = sys::run(sys::Command(words));
  fmt::print(stderr, "{}", outcome.output);
  if (outcome.ok()) return;
  if (outcome.end == sys::Outcome::End::signalled) {  // in g++'s words, which the runner knows
    throw std::runtime_error(
        fmt::format("{} signal terminated program {}", strsignal(outcome.code), words[0]));
  }
  const std::string advice = advice_on_missing_names(outcome.output);
  fmt::print(stderr, "{}", advice);
  throw StepFailed{advice.empty() ? 1 : cpu_device::unsupported_exit_status};
}

// The object's instrumented copies of library templates get names of their own. Otherwise they
// would stand in for the libraries' copies, even while the runtime is writing a report.
void rename_symbols(const std::string& object, const std::string& list_file) {
  std::string list;
  for (const std::string& name : sys::split(redirected_functions, ' ')) {
    list += fmt::format("{0} cpu_device_{0}\n", name);
  }
  // Left to guess the format, nm loads every linker plugin, which takes longer than its work.
  const sys::Outcome symbols = sys::run(
      sys::Command({"nm", "--target=elf64-little", "--portability", "--defined-only", object}));
  if (!symbols.ok()) throw std::runtime_error(sys::trim(symbols.output));
  for (const std::string& line : sys::split(symbols.output, '\n')) {
    const std::string name = line.substr(0, line.find(' '));
    const bool is_shared_code = sys::contains(line, " W ") || sys::contains(line, " n ");
    for (const char* prefix : {"_ZSt", "_ZNS", "_ZNKS", "_ZN3fmt", "_ZNK3fmt"}) {
      if (is_shared_code && sys::starts_with(name, prefix))
        list += fmt::format("{0} {0}.checked\n", name);
    }
  }
  sys::write_file(list_file, list);
  run_step({"objcopy", "--redefine-syms=" + list_file, object});
}

void compile(const Job& job) {
  const sys::TempDir scratch;
  const std::string text = scratch.path() / "source.ii";
  // Fortified builds call __memcpy_chk, which would pass the runtime by.
  run_step(job.compiler + job.dependency_options +
           Words{"-E", "-D__CUDACC__", "-U_FORTIFY_SOURCE", "-include", "cuda_runtime.h", "-x",
                 "c++", job.source, "-o", text});
  const bool unchecked = std::getenv(cpu_device::unchecked_variable) != nullptr;
  const Rewritten rewritten = rewrite(sys::read_file(text), unchecked);
  sys::write_file(text, rewritten.text);
  Words compiler = job.compiler +
                   sys::split(rewritten.is_for_clang ? clang_options : gcc_options, ' ') +
                   sys::split(shared_options, ' ');
  if (!unchecked)
    compiler.emplace_back(rewritten.is_for_clang ? clang_index_checks : gcc_index_checks);
  if (rewritten.is_for_clang && sys::contains(rewritten.text, "CpuDeviceHasStrictFlexArrays"))
    compiler.emplace_back("-fstrict-flex-arrays=1");
  if (unchecked) {
    run_step(compiler + Words{"-O2", "-c", text, "-o", job.object});
  } else if (rewritten.is_for_clang) {
    const std::string llvm = scratch.path() / "source.ll";
    run_step(compiler +
             Words{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", text, "-o", llvm});
    sys::write_file(llvm, with_copy_checks(sys::read_file(llvm)));
    run_step(compiler + Words{"-c", llvm, "-o", job.object});
  } else if (!compile_with_header_cache(compiler, rewritten.text, scratch.path(), job.object)) {
    run_step(compiler + Words{"-c", text, "-o", job.object});
  }

  const char* allowed = std::getenv(cpu_device::allow_variable);
  if (rewritten.may_have_wrong_calls && !unchecked &&
      (allowed == nullptr || !sys::contains(allowed, "host-call"))) {
    const std::string errors = find_host_calls(job.compiler, job.source);
    if (!errors.empty()) {
      std::filesystem::remove(job.object);
      throw SourceError(sys::trim(errors));
    }
  }

  rename_symbols(job.object, scratch.path() / "names");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    compile(parse({argv + 1, argv + argc}));
    return 0;
  } catch (const StepFailed& failure) {
    return failure.exit_status;
  } catch (const Unsupported& error) {
    fmt::print(stderr, "{}\n", error.what());
    return cpu_device::unsupported_exit_status;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
