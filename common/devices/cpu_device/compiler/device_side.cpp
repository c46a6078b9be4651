#include "device_side.hpp"

#include <limits>
#include <sys/files.hpp>

#include "dependencies.hpp"
#include "header_cache.hpp"
#include "ir_edits.hpp"
#include "ir_rules.hpp"
#include "overflow_checks.hpp"
#include "pointer_checks.hpp"
#include "ptx.hpp"
#include "resources.hpp"

namespace cpu_device::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ptx_version = "+ptx75";
constexpr std::string_view empty_ptx = ".version 7.5\n.target sm_86\n.address_size 64\n";

// The interpreter runs the lanes at the lowest address first, and tells barriers apart by their
// addresses. So code stays in the order of the source, and is neither merged nor repeated.
constexpr std::string_view layout_options =
    "-mllvm -disable-machine-sink -mllvm -disable-branch-fold -mllvm -disable-tail-duplicate "
    "-mllvm -disable-early-taildup -mllvm -disable-block-placement";

Words front_end_for_device(const Options& options) {
  Words command = front_end(options) + cuda_options(options) +
                  words_of(
                      "--cuda-device-only -O0 -Xclang -disable-O0-optnone -Xclang "
                      "-disable-llvm-passes -fno-discard-value-names -gline-directives-only "
                      "-fdebug-compilation-dir=. -fstrict-flex-arrays=1 -fno-stack-protector") +
                  Words{"-Xclang", "-target-feature", "-Xclang", std::string(ptx_version)};
  if (!std::numeric_limits<char>::is_signed) command.insert(command.begin() + 1, "-funsigned-char");
  if (options.relocatable) command.emplace_back("-fgpu-rdc");
  if (!options.fuse_multiply_add) command.emplace_back("-ffp-contract=off");
  if (!options.unchecked) command += sanitizer_options();
  return command;
}

// Its errors have no place in the source.
Diagnostic back_end_error(const std::string& source, const std::string& output) {
  if (sys::contains(output, "points to constant memory")) {
    return {{source},
            "device code writes to a __constant__ or const variable",
            "Kernels can only read it. Make it __device__, and not const."};
  }
  Diagnostic error =
      unsupported({source}, "something in this file that clang cannot turn into PTX");
  const Diagnostics said = parse_diagnostics(output);
  error.advice = said.empty() ? "clang crashed; a later version may do better."
                              : "clang says: " + said[0].text;
  return error;
}

Words back_end(const Options& options) {
  return Words{clang()} +
         words_of("-cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_86 -w -target-feature") +
         Words{std::string(ptx_version),
               options.fuse_multiply_add ? "-ffp-contract=fast" : "-ffp-contract=off"};
}

// It is never run, and serves only to estimate what nvcc makes of the kernels. Empty if clang
// fails.
std::string optimised_ptx(Options options, const std::string& ir, int unroll_threshold,
                          const fs::path& scratch) {
  options.unchecked = true;
  Module module(ir);
  prepare_for_back_end(module, options);
  sys::write_file(scratch / "optimised.ll", module.text());
  const Words command = back_end(options) + words_of("-O2 -S -fno-verbose-asm -mllvm") +
                        Words{"-unroll-threshold=" + std::to_string(unroll_threshold), "-o",
                              scratch / "optimised.ptx", scratch / "optimised.ll"};
  if (!run_tool(options, command, OnCrash::carry_on).ok()) return "";
  return finished_ptx(sys::read_file(scratch / "optimised.ptx"), module);
}

// These checks follow values from one function of the source into another, so `ir` is inlined.
std::string with_checks_across_calls(const std::string& ir, const Module& source,
                                     const Options& options) {
  const bool has_bounds = options.relocatable || sys::contains(ir, "\"check.bounds ");
  Module module(ir);
  for (Function& function : module.functions) {
    insert_overflow_checks(function);
    if (has_bounds) detach_array_bounds(function, source.has(function.name, "__global__"));
  }
  return module.text();
}

}  // namespace

Words sanitizer_options() {
  const std::string kinds =
      "array-bounds,shift-exponent,integer-divide-by-zero,float-cast-overflow";
  return {"-Xclang", "-fsanitize=" + kinds, "-Xclang", "-fsanitize-recover=" + kinds};
}

// Checked code is only inlined, so that every access of the source survives.
void run_back_end(const Options& options, const std::string& source, const fs::path& scratch,
                  DeviceSide& side) {
  const fs::path edited = scratch / "edited.ll";
  const auto succeeds = [&](const Words& step) {
    const sys::Outcome outcome = run_tool(options, back_end(options) + step, OnCrash::carry_on);
    if (!outcome.ok()) side.from_rules.push_back(back_end_error(source, outcome.output));
    return outcome.ok();
  };
  sys::write_file(edited, side.module->text());
  Words input = {edited};
  if (!options.unchecked) {
    const fs::path inlined = scratch / "inlined.ll";
    if (!succeeds({"-O0", "-emit-llvm", edited, "-o", inlined})) return;
    sys::write_file(inlined,
                    with_checks_across_calls(sys::read_file(inlined), *side.module, options));
    input = {"-disable-llvm-passes", inlined};
  }
  const Words output = {"-O2", "-S", "-fno-verbose-asm", "-o", scratch / "device.ptx"};
  if (!succeeds(words_of(layout_options) + output + input)) return;
  const std::string ptx = sys::read_file(scratch / "device.ptx");
  side.from_rules = check_ptx(ptx, *side.module, options);
  side.ptx = finished_ptx(ptx, *side.module);
}

DeviceSide compile_device_side(const Options& options, const std::string& source, const Words& more,
                               const fs::path& scratch) {
  const fs::path ir = scratch / "device.ll";
  const sys::Outcome outcome = run_front_end(
      options, front_end_for_device(options), source,
      more + Words{"-S", "-emit-llvm", "-o", ir} + dependency_options(scratch, "device"));
  DeviceSide side;
  side.from_clang = diagnostics_of(outcome);
  if (!outcome.ok()) return side;

  const std::string text =
      options.relocatable ? without_hashed_names(sys::read_file(ir)) : sys::read_file(ir);
  Module& module = side.module.emplace(text);
  side.from_rules = check_ir(module, options);
  if (has_copied_tables(module)) {
    run_step(options,
             front_end_for_device(options) + more +
                 Words{"-w", "-fkeep-static-consts", "-S", "-emit-llvm", source, "-o", ir});
    for (const Diagnostic& error : check_tables(module, Module(sys::read_file(ir))))
      side.from_rules.push_back(error);
  }
  if (has_errors(side.from_rules)) return side;
  if (module.functions.empty() && module.variables.empty()) {
    side.ptx = empty_ptx;
    return side;
  }
  prepare_for_back_end(module, options);
  run_back_end(options, source, scratch, side);
  if (has_errors(side.from_rules)) return side;
  side.ptx = with_resource_estimates(side.ptx, module, options, [&](int unroll_threshold) {
    return optimised_ptx(options, text, unroll_threshold, scratch);
  });
  return side;
}

Diagnostics read_device_side(const Options& options, const std::string& source, const Words& more) {
  Words command = front_end_for_device(options) + more +
                  Words{"-Wignored-attributes", "-ferror-limit=0", "-fsyntax-only", source};
  command.erase(std::remove(command.begin(), command.end(), "-w"), command.end());
  return parse_diagnostics(run_tool(options, command).output);
}

}  // namespace cpu_device::compiler
