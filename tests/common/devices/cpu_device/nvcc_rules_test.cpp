// The cases of language/, on which cpu-nvcc has to agree with nvcc.
#include <fmt/core.h>
#include <unistd.h>

#include <harness/catch.hpp>
#include <sys/text.hpp>

#include "program.hpp"

namespace {

struct Case {
  std::string code;
  std::string outcome;
};
using Cases = std::map<int, Case>;  // by their line in the program

Cases read_cases(const std::string& name) {
  constexpr int first_line = 10;
  Cases cases;
  for (const std::string& line :
       sys::split(sys::read_file(TESTS_FOLDER "/language/" + name), '\n')) {
    if (line.empty() || line[0] == '#') continue;
    const std::size_t arrow = line.find(" => ");
    cases.emplace(first_line + cases.size(), Case{line.substr(0, arrow), line.substr(arrow + 4)});
  }
  REQUIRE(!cases.empty());
  return cases;
}

std::string text_of(const Cases& cases) {
  std::vector<std::string> lines = {"#include <algorithm>", "#include <array>",
                                    "#include <cassert>",   "#include <cassert>",
                                    "#include <cstdio>",    "#include <limits>",
                                    "#include <vector>",    "#define K __global__ void k(int* o)"};
  for (const auto& [line, each] : cases) {
    lines.resize(line - 1);
    lines.push_back(fmt::format("namespace case{} {{ {} }}", line, each.code));
  }
  return sys::join(lines, "\n") + "\n";
}

std::string program_of(const Cases& cases) {
  std::string text = text_of(cases) + "int main() { int* o; cudaMallocManaged(&o, 8);\n";
  for (const auto& [line, each] : cases) {
    text += fmt::format(
        "o[0] = o[1] = 3; case{}::k<<<1, 1>>>(o); cudaDeviceSynchronize(); printf(\"%d\\n\", "
        "*o);\n",
        line);
  }
  return text + "cudaFree(o); }\n";
}

// The errors at a line, each up to the message of another line.
std::string errors_at(const std::string& output, const std::string& place) {
  std::string errors;
  bool is_wanted = false;
  for (const std::string& line : sys::split(output, '\n')) {
    if (sys::starts_with(line, "snippet.cu"))
      is_wanted = sys::starts_with(line, place) && sys::contains(line, " error");
    if (is_wanted && !sys::contains(line, " | ")) errors += sys::trim(line) + " ";
  }
  return errors;
}

// A compiler stops after the first of its phases that fails. So the cases that it has refused are
// taken out, and it is asked again. Returns those that are left when it names no more lines.
template <typename Compile, typename Inspect>
Cases sift(Cases cases, const char* place, Compile compile, Inspect inspect) {
  for (std::size_t before = 0; before != cases.size() && !cases.empty();) {
    before = cases.size();
    const std::string output = compile(text_of(cases)).output;
    for (auto each = cases.begin(); each != cases.end();) {
      const std::string errors =
          errors_at(output, sys::replace_all(place, "LINE", std::to_string(each->first)));
      if (!errors.empty()) inspect(each->second, errors);
      each = errors.empty() ? std::next(each) : cases.erase(each);
    }
  }
  return cases;
}

sys::Outcome compile_with_nvcc(const std::string& text) {
  const sys::TempDir folder;
  sys::write_file(folder.path() / "snippet.cu", text);
  sys::Command command(
      {NVCC, "-std=c++17", "-arch=sm_86", "--extended-lambda", "-w", "-c", "snippet.cu"});
  command.directory = folder.path();
  return sys::run(command);
}

}  // namespace

TEST_CASE("what nvcc refuses is refused at its line, with advice", "[any-clang]") {
  const auto compile = [](const std::string& text) {
    sys::Outcome outcome = Program::from_text(text).compiled;
    CHECK(outcome.code == 1);
    return outcome;
  };
  const auto inspect = [](const Case& each, const std::string& errors) {
    INFO(each.code << "\n" << errors);
    CHECK(sys::contains(errors, each.outcome));
    CHECK(!sys::contains(errors, "cpu_device"));
  };
  for (const auto& [line, each] :
       sift(read_cases("refused.txt"), "snippet.cu:LINE:", compile, inspect))
    FAIL_CHECK("not refused: " << each.code);
}

TEST_CASE("what nvcc accepts runs, checked or not", "[any-clang]") {
  const Cases cases = read_cases("accepted.txt");
  // Some cases show what a cast gives when its value is out of range.
  const Environment checked = {{"CPU_DEVICE_ALLOW", "undefined-arithmetic"}};
  for (const Environment& environment : {checked, unchecked}) {
    const Run run = Program::from_text(program_of(cases), environment).run();
    require_silence(run.errors);
    const auto printed = sys::split(run.out, '\n');
    REQUIRE(printed.size() == cases.size());
    auto value = printed.begin();
    for (const auto& [line, each] : cases) {
      INFO(each.code);
      CHECK(*value++ == each.outcome);
    }
  }
}

// A CTest test of its own, which is skipped without nvcc.
TEST_CASE("nvcc accepts and refuses the same", "[.nvcc]") {
  if (std::string(NVCC).empty()) _exit(77);
  const sys::Outcome accepted = compile_with_nvcc(program_of(read_cases("accepted.txt")));
  INFO(accepted.output);
  CHECK(accepted.ok());
  // Its last phases name no lines.
  const Cases left = sift(read_cases("refused.txt"), "snippet.cu(LINE)", compile_with_nvcc,
                          [](const Case&, const std::string&) {});
  for (const auto& each : left) {
    INFO(each.second.code);
    CHECK(!compile_with_nvcc(text_of({each})).ok());
  }
}
