// exercise-host ANSWER.so TESTS.so [CATCH2 OPTION...]
//
// Loads an answer and then its tests, which find the answer's functions by name. Catch2 is linked
// once, here, so a changed answer needs only itself compiled.
#include <cxxabi.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>
#include <harness/catch_main.hpp>
#include <memory>
#include <optional>
#include <sys/stack.hpp>
#include <sys/text.hpp>
#include <vector>

#include "picture_of_pass.hpp"
#include "receipts.hpp"
#include "records.hpp"

namespace {

std::string explain_load_error(const std::string& error) {
  constexpr std::string_view label = "undefined symbol: ";
  const auto at = error.find(label);
  if (at == std::string::npos) return error;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(error.c_str() + at + label.size(), nullptr, nullptr, nullptr), std::free);
  if (!name || !sys::starts_with(name.get(), "exercise::")) return error;
  return fmt::format(
      "The tests call this function, and your file does not define it:\n  {}\nKeep the starter's "
      "name and parameter types, inside namespace exercise.",
      name.get());
}

bool load(const char* path, int scope) {
  if (dlopen(path, RTLD_NOW | scope) != nullptr) return true;
  const std::string message = explain_load_error(dlerror());
  harness::detail::record(sys::protocol::failure, message);
  fmt::print(stderr, "{}\n", message);
  return false;
}

using Tickets = std::optional<std::vector<harness::detail::Ticket>>;

int run_cases(const std::vector<const char*>& options, const Tickets& tickets) {
  const int count = static_cast<int>(options.size());
  if (!tickets) return harness::run_catch(count, options.data());
  for (const auto& [file, name] : harness::catch_cases()) {
    harness::detail::record(sys::protocol::test_case,
                            fmt::format("{} {}", file.substr(file.rfind('/') + 1), name));
  }
  std::vector<std::string> names;
  for (const harness::detail::Ticket& ticket : *tickets) names.push_back(ticket.case_name);
  return harness::run_catch_cases(count, options.data(), names, [&](std::size_t i, bool passed) {
    return harness::detail::end_graded_case((*tickets)[i], passed);
  });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    fmt::print(stderr, "usage: exercise-host ANSWER.so TESTS.so [CATCH2 OPTION...]\n");
    return 2;
  }
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // what the answer printed must outlive a crash
  harness::detail::open_records();
  harness::detail::arm_signal_handlers();
  const Tickets tickets = harness::detail::take_tickets();
  const bool wants_picture = !tickets && std::getenv(sys::protocol::picture_variable) != nullptr;
  if (!load(argv[1], RTLD_GLOBAL)) return 1;
  sys::set_user_module(argv[1]);
  if (!load(argv[2], RTLD_LOCAL)) return 1;

  std::vector<const char*> options = {argv[0], "--order", "decl", "--warn", "NoAssertions"};
  options.insert(options.end(), argv + 3, argv + argc);
  const bool passed = run_cases(options, tickets) == 0 &&
                      (!wants_picture || harness::detail::make_picture_of_pass());
  harness::detail::record(sys::protocol::finished);
  return passed ? 0 : 1;
}
