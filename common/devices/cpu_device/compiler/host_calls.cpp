#include "host_calls.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

namespace cpu_device::detail {
namespace {

struct WrongCall {
  std::string function;
  bool is_from_device;
};
using Calls = std::map<std::string, WrongCall>;  // by "FILE:LINE"

// Each also with an f at its end.
constexpr std::string_view math_functions =
    " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2"
    " expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log"
    " log10 log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder remquo rint"
    " round scalbn sin sincos sinh sqrt tan tanh tgamma trunc ";

constexpr std::string_view other_names =
    " abs labs llabs isfinite isinf isnan signbit printf memcpy memset malloc free clock move "
    "forward"
    " if for while switch return else case constexpr sizeof alignof alignas decltype static_assert"
    " static_cast reinterpret_cast const_cast void bool char short int long unsigned float double ";

bool is_listed(std::string_view list, std::string_view name) {
  return sys::contains(list, fmt::format(" {} ", name));
}

//   FILE:LINE:COLUMN: error: no matching function for call to 'NAME'
//   ...: note: candidate function not viable: call to __host__ function from __global__ function
Calls read_clang(const std::string& output) {
  Calls calls;
  std::string error;
  for (const std::string& line : sys::split(output, '\n')) {
    if (sys::contains(line, ": error: ")) error = line;
    const bool to_host = sys::contains(line, " to __host__ function");
    const bool to_device = sys::contains(line, " to __device__ function from __host__ function");
    if (!(to_host || to_device) || error.empty()) continue;
    const std::string place = error.substr(0, error.find(": error: "));
    calls.emplace(place.substr(0, place.rfind(':')),
                  WrongCall{sys::between(error, "'", "'"), to_host});
  }
  return calls;
}

//   FILE(LINE): error: calling a __host__ function("NAME(int)") from a __global__ function...
Calls read_nvcc(const std::string& output) {
  Calls calls;
  for (const std::string& line : sys::split(output, '\n')) {
    const std::size_t end = line.find("): error: calling a ");
    if (end == std::string::npos) continue;
    std::string place = line.substr(0, end);
    place[place.rfind('(')] = ':';
    const std::string name = sys::between(line, "function(\"", "\"");
    calls.emplace(place, WrongCall{name.substr(0, name.find('(')),
                                   !sys::contains(line, "calling a __device__")});
  }
  return calls;
}

// Nothing if that compiler is not installed.
std::optional<Calls> query_compiler(bool is_clang, const std::vector<std::string>& options,
                                    const std::string& source) {
  const sys::TempDir scratch;
  sys::Command command(
      {"nvcc", "-std=c++17", "--extended-lambda", "-w", "-cuda", "-o", scratch.path() / "out.ii"});
  if (is_clang) {
    command.argv = sys::split(
        "clang++ -x cuda -std=c++17 -w --cuda-device-only -nocudainc -nocudalib -fsyntax-only "
        "-ferror-limit=0 -Xclang -fno-cuda-host-device-constexpr -include cuda_runtime.h",
        ' ');
  }
  for (const std::string& option : options) {
    const bool is_wanted = sys::starts_with(option, "-I") || sys::starts_with(option, "-D");
    if (is_wanted && (is_clang || !sys::contains(option, "cpu_device/include"))) {
      command.argv.push_back(option);
    }
  }
  command.argv.push_back(source);
  command.environment["LC_ALL"] = "C";
  const sys::Outcome outcome = sys::run(command);
  if (outcome.code == 127) return std::nullopt;
  return is_clang ? read_clang(outcome.output) : read_nvcc(outcome.output);
}

}  // namespace

bool is_callable_anywhere(std::string_view name) {
  const auto all_but = [&](std::size_t count) { return name.substr(0, name.size() - count); };
  return is_listed(math_functions, name) || is_listed(other_names, name) ||
         (sys::ends_with(name, "f") && is_listed(math_functions, all_but(1))) ||
         sys::starts_with(name, "__") || sys::ends_with(name, "_t");
}

std::string find_host_calls(const std::vector<std::string>& options, const std::string& source) {
  std::string errors;
  std::optional<Calls> calls = query_compiler(true, options, source);
  if (!calls) calls = query_compiler(false, options, source);
  for (const auto& [place, call] : calls.value_or(Calls{})) {
    if (is_callable_anywhere(call.function) || sys::contains(place, "/include/c++/")) continue;
    const std::string name = call.function.empty() ? "the function" : call.function;
    errors +=
        call.is_from_device
            ? fmt::format(
                  "{}: error: a kernel calls a host function [host-call]\n  {} is compiled only "
                  "for the host, and nvcc refuses this. Kernels can call what is marked "
                  "__device__\n",
                  place, name)
            : fmt::format(
                  "{}: error: host code calls a device function [host-call]\n  {} is compiled only "
                  "for the device, and nvcc refuses this. Mark it __host__ __device__\n",
                  place, name);
  }
  return errors;
}

}  // namespace cpu_device::detail
