// Builds and runs a CUDA program for the CPU device.
#pragma once

#include <filesystem>
#include <map>
#include <sys/files.hpp>
#include <sys/process.hpp>

using Environment = std::map<std::string, std::string>;
inline const Environment unchecked = {{"CPU_DEVICE_UNCHECKED", "1"}};

struct Run {
  int status;  // 128 more than the number of a fatal signal
  std::string out;
  std::string errors;
};

class Program {
 public:
  explicit Program(const std::filesystem::path& source, const Environment& environment = {});

  // For a file called snippet.cu that holds `text`.
  static Program from_text(const std::string& text, const Environment& environment = {});

  // Fails the test if it did not compile.
  Run run(const std::vector<std::string>& arguments = {}, const Environment& more = {}) const;

  sys::Outcome compiled;

 private:
  Program(const std::filesystem::path& source, const std::string& text, Environment environment);

  sys::TempDir folder_;
  Environment environment_;
};

// The .cu files in a folder of tests/common/devices/cpu_device, in order.
std::vector<std::filesystem::path> programs_in(const std::string& folder);

void require_silence(const std::string& output);
void require_words(const std::string& text, const std::string& words);
