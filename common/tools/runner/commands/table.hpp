// Every command of `./workbook`: its name, its options, and what it calls. Only main.cpp reads
// this.
#pragma once

#include <cpu_device/checks.hpp>

#include "commands.hpp"
#include "program_options.hpp"
#include "workspace_options.hpp"

namespace runner {

// Where the options of all commands are parsed to.
struct Arguments {
  WorkspaceOptions workspace;
  std::string command;
  Words ids;
  bool json = false;
  CheckOptions check;
  RunOptions run;
  std::string chapter;
  std::string file;
  std::string out = "answers.zip";
  Words passed_on;
};

namespace options {

inline void none(CLI::App& /*app*/, Arguments& /*a*/) {}

inline void one_id(CLI::App& app, Arguments& a) {
  app.add_option("ID", a.ids, "An exercise, or a chapter for its next one")
      ->expected(1)
      ->allow_extra_args(false);
}

inline void ids(CLI::App& app, Arguments& a) {
  app.add_option("ID", a.ids, "Exercises or chapters");
}

// The arguments, --help among them, are for the program that the command runs.
inline void passed_on(CLI::App& app, Arguments& a) {
  app.fallthrough(false)->allow_extras()->set_help_flag();
  add_device_option(app, a.workspace);
  app.callback([&a, &app] { a.passed_on = app.remaining(); });
}

inline void check(CLI::App& app, Arguments& a) {
  app.add_option("ID", a.check.ids, "Exercises or chapters");
  app.add_flag("--all", a.check.all, "Every exercise");
  app.add_flag("--solutions", a.check.solutions, "The solutions instead of your answers");
  app.add_option("--seed", a.check.seed, "Repeat the inputs of an earlier run")
      ->check(CLI::Range(0, 2147483647));
  app.add_flag("--json", a.check.json, "Print only JSON");
}

inline void list(CLI::App& app, Arguments& a) {
  ids(app, a);
  app.add_flag("--json", a.json, "Print only JSON");
}

inline void pack(CLI::App& app, Arguments& a) {
  ids(app, a);
  app.add_option("--out", a.out, "The archive; answers.zip by default");
}

inline void import_from(CLI::App& app, Arguments& a) {
  app.add_option("FOLDER", a.file, "An older workbook or handout, which stays as it is")
      ->required()
      ->check(CLI::ExistingDirectory);
}

inline void demo(CLI::App& app, Arguments& a) {
  app.add_option("CHAPTER", a.chapter, "Its folder name or number")->required();
  app.add_option("IMAGE", a.file, "Your own picture, in any format that convert reads");
}

inline void run(CLI::App& app, Arguments& a) {
  app.add_option("FILE", a.run.files, "The .cu and .cpp files; the program's arguments follow --")
      ->required()
      ->check(CLI::ExistingFile);
  add_build_options(app, a.run);
  app.add_flag("-g", a.run.for_debugger,
               "Describe the variables of host code, and keep the program for gdb");
  app.add_flag("--unchecked", a.run.unchecked, "Report nothing, and behave as a GPU would");
  app.add_option("--allow", a.run.allowed, "Turn one check off; may be repeated")
      ->allow_extra_args(false)
      ->check(CLI::IsMember(Words(cpu_device::check_names.begin(), cpu_device::check_names.end())));
}

}  // namespace options

template <int (*command)(Workspace&, const Words&)>
int on_ids(Workspace& workspace, Arguments& a) {
  return command(workspace, a.ids);
}

template <int (*command)(Workspace&, const Words&)>
int on_passed_on(Workspace& workspace, Arguments& a) {
  return command(workspace, a.passed_on);
}

inline int to_tool(Workspace& workspace, Arguments& a) {
  return run_tool(workspace.own_tree(), a.command, a.passed_on);
}

// The profiler parses the arguments after -- too.
inline int to_profiler(Workspace& workspace, Arguments& a) {
  const Words rest = a.run.arguments.empty() ? Words{} : Words{"--"} + a.run.arguments;
  return run_tool(workspace.own_tree(), "profiler",
                  Words{a.command} + workspace.options().as_arguments() + a.passed_on + rest);
}

inline int to_classroom(Workspace& workspace, Arguments& a) {
  return classroom(workspace, a.command, a.passed_on);
}

struct Command {
  const char* name;
  const char* summary;  // empty: --help does not show it
  void (*declare)(CLI::App&, Arguments&);
  int (*run)(Workspace&, Arguments&);
};

// The first is what `./workbook` does alone.
inline const Command command_table[] = {
    {"watch", "Work on an exercise, checked on every save", options::one_id, on_ids<watch>},
    {"check", "Check exercises once", options::check,
     [](Workspace& w, Arguments& a) { return check(w, a.check); }},
    {"hint", "Show the next hint", options::one_id, on_ids<hint>},
    {"solution", "Show the solution beside your answer", options::one_id, on_ids<solution>},
    {"skip", "Leave an exercise for later", options::ids, on_ids<skip>},
    {"reset", "Back your answer up, and put the starter back", options::ids, on_ids<reset>},
    {"list", "Show every exercise and your progress", options::list,
     [](Workspace& w, Arguments& a) { return list(w, a.ids, a.json); }},
    {"demo", "Run a chapter's demo, which writes pictures", options::demo,
     [](Workspace& w, Arguments& a) { return demo(w, a.chapter, a.file); }},
    {"run", "Build and run a CUDA program of your own", options::run,
     [](Workspace& w, Arguments& a) { return run(w, a.run); }},
    {"profile", "Count what each line of a kernel costs", options::passed_on, to_profiler},
    {"trace", "Follow one thread or warp, line by line", options::passed_on, to_profiler},
    // The launcher carries this one out, if it comes first.
    {"nvcc", "Compile for the CPU device, with nvcc's options", options::passed_on,
     [](Workspace&, Arguments&) -> int { throw std::runtime_error("`nvcc` has to come first"); }},
    {"doctor", "Say what is missing, and how to mend it", options::none,
     [](Workspace& w, Arguments&) { return doctor(w); }},
    // The launcher carries this one out, unless it has options.
    {"update", "Take the newest version, and keep your answers", options::none,
     [](Workspace&, Arguments&) -> int { throw std::runtime_error("`update` takes no options"); }},
    {"import", "Bring your answers and progress from another copy", options::import_from,
     [](Workspace& w, Arguments& a) { return import_from(w, a.file); }},
    {"pack", "Put your answers into one zip to hand in", options::pack,
     [](Workspace& w, Arguments& a) { return pack(w, a.ids, a.out); }},
    {"convert", "Convert a picture or a stack to another format", options::passed_on, to_tool},
    {"layout", "Draw what a cufftPlanMany reads and writes", options::passed_on, to_tool},
    {"bench", "Time the library beside its peers and a copy", options::passed_on,
     on_passed_on<bench>},
    {"handout", "Make a workbook for students, without solutions", options::passed_on,
     to_classroom},
    {"grade", "Grade submissions, or a whole class", options::passed_on, to_classroom},
    {"autograder", "Make an autograder for Gradescope", options::passed_on, to_classroom},
    {"new", "Make the files of a new exercise", options::passed_on, on_passed_on<new_exercise>},
    {"selftest", "Run the project's own tests", options::passed_on, on_passed_on<selftest>},
    {"compile", "", options::ids, on_ids<compile_only>},
};

}  // namespace runner
