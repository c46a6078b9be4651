#include <harness/catch_main.hpp>

#if WORKBOOK_CATCH2_MAJOR >= 3
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>
#else
#define CATCH_CONFIG_RUNNER  // Catch2 v2 is header-only: its code is compiled here, once
#include <catch2/catch.hpp>
#endif

#include <stdexcept>

namespace harness {
namespace {

const auto& all_cases() { return Catch::getRegistryHub().getTestCaseRegistry().getAllTests(); }

std::string pattern_for(const std::string& name) {
  std::string pattern = "\"";
  for (const char letter : name) {
    if (letter == '\\' || letter == '"' || letter == ',') pattern += '\\';
    pattern += letter;
  }
  return pattern + '"';
}

}  // namespace

int run_catch(int argc, const char* const* argv) { return Catch::Session().run(argc, argv); }

std::vector<CatchCase> catch_cases() {
  std::vector<CatchCase> cases;
  for (const auto& test : all_cases()) {
    cases.push_back({test.getTestCaseInfo().lineInfo.file, test.getTestCaseInfo().name});
  }
  return cases;
}

int run_catch_cases(int argc, const char* const* argv, const std::vector<std::string>& names,
                    const std::function<bool(std::size_t, bool)>& goes_on) {
  Catch::Session session;
  if (const int status = session.applyCommandLine(argc, argv)) return status;
  Catch::ConfigData settings = session.configData();
  for (std::size_t i = 0; i < names.size(); ++i) {
    settings.testsOrTags = {pattern_for(names[i])};
    session.useConfigData(settings);
    const auto& config = session.config();
    if (Catch::filterTests(all_cases(), config.testSpec(), config).size() != 1) {
      throw std::runtime_error("Catch2 cannot choose the case by this name: " + names[i]);
    }
    if (!goes_on(i, session.run() == 0)) return 1;
  }
  return 0;
}

}  // namespace harness
