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

std::vector<std::string> catch_case_names() {
  std::vector<std::string> names;
  for (const auto& test : all_cases()) {
    names.push_back(test.getTestCaseInfo().name);
  }
  return names;
}

int run_catch_cases(int argc, const char* const* argv, const std::vector<std::string>& names,
                    const std::function<void(std::size_t)>& on_pass) {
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
    if (const int status = session.run()) return status;
    on_pass(i);
  }
  return 0;
}

}  // namespace harness
