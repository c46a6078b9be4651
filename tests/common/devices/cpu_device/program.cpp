#include "program.hpp"

#include <algorithm>
#include <harness/catch.hpp>
#include <sys/text.hpp>

namespace fs = std::filesystem;

Program::Program(const fs::path& source, const Environment& environment)
    : Program(source, "", environment) {}

Program Program::from_text(const std::string& text, const Environment& environment) {
  return {"snippet.cu", text, environment};
}

Program::Program(const fs::path& source, const std::string& text, Environment environment)
    : environment_(std::move(environment)) {
  if (!text.empty()) sys::write_file(folder_.path() / source, text);
  sys::Command compile(
      {CPU_NVCC, std::string("-I") + BASE_INCLUDE, source, "-lcufft", "-o", "program"});
  compile.directory = folder_.path();
  compile.environment = environment_;
  compiled = sys::run(compile);
}

Run Program::run(const std::vector<std::string>& arguments, const Environment& more) const {
  INFO(compiled.output);
  REQUIRE(compiled.ok());
  sys::Command command({"sh", "-c", "exec ./program \"$@\" 2>errors", "sh"});
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  command.directory = folder_.path();
  command.environment = environment_;
  command.environment.insert(more.begin(), more.end());
  command.time_limit_seconds = 30;
  const sys::Outcome outcome = sys::run(command);
  return {outcome.code + (outcome.end == sys::Outcome::End::exited ? 0 : 128), outcome.output,
          sys::read_file(folder_.path() / "errors")};
}

std::vector<fs::path> programs_in(const std::string& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(fs::path(TESTS_FOLDER) / folder)) {
    if (file.extension() == ".cu") files.push_back(file);
  }
  std::sort(files.begin(), files.end());
  REQUIRE(!files.empty());
  return files;
}

void require_silence(const std::string& output) {
  INFO(output);
  CHECK(output.empty());
}

void require_words(const std::string& text, const std::string& words) {
  INFO(text);
  CHECK(sys::contains(text, words));
}
