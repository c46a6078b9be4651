// The runner's vocabulary.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace runner {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

inline Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

enum class Device { cpu, gpu };
enum class Api { cuda, opencl };
enum class Status { passed, failed, skipped };

inline const char* name_of(Device device) { return device == Device::cpu ? "cpu" : "gpu"; }

inline const char* name_of(Status status) {
  if (status == Status::skipped) return "skipped";
  return status == Status::passed ? "passed" : "failed";
}

constexpr int exit_passed = 0;
constexpr int exit_failed = 1;
constexpr int exit_unusable = 2;  // wrong usage or environment; any exception ends this way

}  // namespace runner
