// `run`: builds a CUDA program of the user's, and runs it.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cpu_device/checks.hpp>
#include <fstream>
#include <future>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include "commands.hpp"
#include "machine.hpp"
#include "programs.hpp"

namespace runner {
namespace {

void require_sources(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    if (is_source_file(file)) continue;
    throw std::runtime_error(file.string() +
                             " is not a .cu or .cpp file. The program's arguments follow --");
  }
}

std::map<std::string, std::string> environment_for(const RunOptions& options) {
  std::map<std::string, std::string> environment = {
      {cpu_device::allow_variable, sys::join(options.allowed, ",")}};
  if (options.unchecked) environment[cpu_device::unchecked_variable] = "1";
  return environment;
}

Words offers_for(const Tree& tree, const RunOptions& options) {
  Words uses;
  for (const char* offer : {"cuda", "cuda_check", "cufft", "dmem"}) {
    if (tree.offers.count(offer) > 0) uses.emplace_back(offer);  // a handout may lack some
  }
  // The operations take a while to build, so a program that cannot see them does not wait for that.
  const auto sees_operations = [](const fs::path& file) {
    return sys::contains(sys::read_text(file), "dmem/dmem.hpp");
  };
  if (tree.offers.count("dmem_operations") > 0 &&
      std::any_of(options.files.begin(), options.files.end(), sees_operations)) {
    uses.emplace_back("dmem_operations");
  }
  return uses;
}

std::vector<Words> build_steps(const Tree& tree, const Words& uses, const RunOptions& options,
                               const fs::path& program) {
  Words compile = tree.compile_command(Api::cuda, uses, false);
  // nvcc has neither, and `threadIdx.x < n` would draw the first.
  if (tree.device == Device::cpu)
    compile = compile + Words{"-Wno-sign-compare", "-Wno-missing-field-initializers"};
  if (options.for_debugger) compile.emplace_back("-g");
  for (const std::string& folder : options.include_folders) compile.push_back("-I" + folder);
  for (const std::string& macro : options.macros) compile.push_back("-D" + macro);

  std::vector<Words> steps;
  Words link = {"-o", program};
  for (const fs::path& file : options.files) {
    link.push_back(fmt::format("{}.{}.o", program.string(), steps.size()));
    steps.push_back(compile + Words{"-o", link.back(), "-c", file});
  }
  for (const std::string& folder : options.library_folders)
    link = link + Words{"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", fs::absolute(folder)};
  for (const std::string& library : options.libraries) {
    if (library != "cudart" && library != "cufft") link.push_back("-l" + library);  // it has those
  }
  steps.push_back(tree.link_command(link, uses));
  return steps;
}

// False while it sleeps or waits for input.
bool is_program_busy() {
  pid_t child = 0;
  std::ifstream(fmt::format("/proc/self/task/{}/children", getpid())) >> child;
  std::error_code gone;
  for (const fs::path& thread : fs::directory_iterator(fmt::format("/proc/{}/task", child), gone)) {
    std::string status;
    std::getline(std::ifstream(thread / "stat"), status);
    if (sys::contains(status, ") R ")) return true;
  }
  return false;
}

// Whole lines, because the program writes to the same terminal.
void show_that_it_works(const std::future<void>& end, bool is_checked) {
  const char* advice = is_checked ? " --unchecked is faster." : "";
  for (int waited = 0, step = 5;
       end.wait_for(std::chrono::seconds(step)) != std::future_status::ready;
       step = std::min(waited, 60)) {
    waited += step;
    if (!is_program_busy()) continue;
    fmt::print(stderr, "workbook: still running on the CPU device after {} s.{}\n", waited, advice);
    advice = "";
  }
}

sys::Outcome run_with_progress(const sys::Command& command, bool is_checked) {
  std::future<void> shown;
  std::promise<void> end;  // is destroyed first, which ends the wait
  shown = std::async(std::launch::async, show_that_it_works, end.get_future(), is_checked);
  return run_program(command);
}

}  // namespace

bool is_source_file(const fs::path& file) {
  const Words extensions = {".cu", ".cpp", ".cc", ".cxx"};
  return std::count(extensions.begin(), extensions.end(), file.extension()) > 0;
}

bool build_program(Tree& tree, const RunOptions& options, const fs::path& program) {
  const Words uses = offers_for(tree, options);
  tree.build(tree.tool_targets(Api::cuda, uses));
  for (const Words& step : build_steps(tree, uses, options, program)) {
    sys::Command build(step, sys::Output::to_stderr);
    build.environment = environment_for(options);
    const sys::Outcome built = sys::run(build);
    if (built.ok()) continue;
    throw_if_machine_problem(machine_problem_of_build(built, program.parent_path()));
    return false;
  }
  return true;
}

int run(Workspace& workspace, const RunOptions& options) {
  require_sources(options.files);
  const Target target = best_target(workspace, Api::cuda);
  const sys::TempDir folder(target.tree->folder / "programs");
  const fs::path program = folder.path() / options.files.at(0).stem();
  if (!build_program(*target.tree, options, program)) return exit_failed;

  if (options.for_debugger) {
    const fs::path kept = folder.path().parent_path() / program.filename();
    fs::remove(kept);  // a debugger may be running it
    fs::copy_file(program, kept);
    fmt::print(stderr, "To debug its host code: gdb {}\n", workspace.shown(kept));
  }

  if (target.device == Device::gpu) {
    fmt::print(stderr, "Running on the gpu. With --device cpu, every access is checked.\n");
  }
  sys::Command command(Words{program} + options.arguments, sys::Output::inherit);
  command.environment = environment_for(options);
  const sys::Outcome outcome = target.device == Device::cpu && isatty(STDERR_FILENO) != 0
                                   ? run_with_progress(command, !options.unchecked)
                                   : run_program(command);
  if (outcome.ok()) return exit_passed;
  throw_if_machine_problem(machine_problem_of_run(outcome, folder.path(), Api::cuda));
  return exit_failed;
}

}  // namespace runner
