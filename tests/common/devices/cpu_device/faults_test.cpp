// Runs both twins of every case in faults/, which twins.hpp describes.
#include <fmt/core.h>

#include <cpu_device/checks.hpp>
#include <harness/catch.hpp>
#include <set>
#include <sys/text.hpp>

#include "program.hpp"

namespace {

struct Expectation {
  std::string check;
  std::string report;  // "FILE:LINE: TITLE [CHECK]"
  std::string words{};
};

std::map<std::string, Expectation> read_cases(const std::filesystem::path& source) {
  std::map<std::string, Expectation> cases;
  const auto lines = sys::split(sys::read_file(source), '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string line = sys::trim(lines[i]);
    if (sys::starts_with(line, "CASE(") || sys::starts_with(line, "FORM(")) {
      const std::string name = line.substr(5, line.find_first_of(",)") - 5);
      if (name != "name") cases[name];
    }
    const auto words = sys::split(line, ' ');
    if (words.size() > 3 && words[0] == "//" && words[2] == "says:")
      cases.at(words[1]).words = line.substr(line.find(": ") + 2);
    if (words.size() < 5 || words[0] != "//" || words[2] != "finds") continue;
    std::size_t code = i;
    while (sys::starts_with(sys::trim(lines[code]), "//")) ++code;
    const std::string check = words[3].substr(0, words[3].size() - 1);
    cases[words[1]] = {check, fmt::format("{}:{}: {} [{}]", source.filename().string(), code + 1,
                                          line.substr(line.find(": ") + 2), check)};
  }
  return cases;
}

std::string without_note(const std::string& errors) {
  return sys::replace_all(
      errors, "note: the times between events are simulated, not measured on a GPU\n", "");
}

}  // namespace

TEST_CASE("each faulty program is reported at its line, and no correct one is") {
  std::set<std::string> checks_seen;
  for (const auto& source : programs_in("faults")) {
    const Program program(source);
    const auto cases = read_cases(source);
    REQUIRE(!cases.empty());
    for (const auto& [name, expected] : cases) {
      const std::string title = name;
      INFO(title);
      const Run correct = program.run({name, "correct"});
      require_silence(without_note(correct.errors));
      CHECK(correct.status == 0);
      const Run faulty = program.run({name, "faulty"});
      if (expected.check.empty()) {
        require_silence(without_note(faulty.errors));
        CHECK(faulty.status == 0);
        continue;
      }
      checks_seen.insert(expected.check);
      INFO(expected.report << "\n" << faulty.errors);
      CHECK(sys::contains(faulty.errors, expected.report));
      CHECK(sys::contains(faulty.errors, expected.words));
      CHECK(faulty.status == 1);
      CHECK(sys::contains(faulty.errors, "[leak]") == (expected.check == "leak"));
      CHECK(sys::contains(faulty.errors, "[array-index]") == (expected.check == "array-index"));
      const Run allowed =
          program.run({name, "faulty"}, {{cpu_device::allow_variable, expected.check}});
      CHECK(!sys::contains(allowed.errors, "[" + expected.check + "]"));
    }
  }
  CHECK(checks_seen.size() == cpu_device::check_names.size());
}
