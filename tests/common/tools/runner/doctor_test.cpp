// `doctor`, with a mock driver and a mock nvcc ahead of any real ones.
#include <cstdlib>

#include "book.hpp"

namespace {

struct Machine {
  int driver_version;
  std::string toolkit;
  int architecture = 90;
  int driver_error = 0;
};

std::string doctor_on(const Machine& machine) {
  Book book;
  const char* libraries = std::getenv("LD_LIBRARY_PATH");
  book.environment = {
      {"LD_LIBRARY_PATH",
       MOCK_DRIVER_FOLDER + (libraries != nullptr ? std::string(":") + libraries : "")},
      {"CUDACXX", SOURCE_FOLDER "/mocks/nvcc"},
      {"MOCK_DRIVER_VERSION", std::to_string(machine.driver_version)},
      {"MOCK_INIT_ERROR", std::to_string(machine.driver_error)},
      {"MOCK_ARCHITECTURE", std::to_string(machine.architecture)},
      {"MOCK_TOOLKIT", machine.toolkit}};
  const Result result = book.run({"doctor"});
  // A GPU is optional, so only this machine's own OpenCL can make it unusable.
  CHECK(result.status == (sys::contains(result.out, "OpenCL exercises cannot run") ? 2 : 0));
  return result.out;
}

}  // namespace

TEST_CASE("doctor lists a working card, driver and toolkit") {
  const std::string report = doctor_on({13000, "13.0"});
  CHECK_SAYS(report, "Mock Card, compute capability 9.0");
  CHECK_SAYS(report, "runs CUDA up to 13.0");
  CHECK_SAYS(report, "CUDA exercises run on the cpu device and gpu.");
  CHECK_SILENT_ON(report, "older than");
}

TEST_CASE("doctor says what stands between CUDA and the card, and how to mend it") {
  struct Case {
    Machine machine;
    const char* problem;
    const char* remedy;
  };
  const Case cases[] = {
      {{0, "13.0", 0, 34}, "No NVIDIA driver was found", "install its driver"},
      {{13000, "13.0", 0, 100}, "offers no card (its error 100)", "nvidia-smi"},
      {{12040, ""}, "No working nvcc", "no newer than 12.4"},
      {{12040, "11.8"}, "toolkit is 11.8, and 12 or 13 is needed", "no newer than 12.4"},
      {{12040, "13.0"},
       "older than the toolkit: it runs CUDA up to 12.4, and nvcc is 13.0",
       "Update the NVIDIA driver"},
      {{11040, ""}, "driver is too old", "525 or newer"},
      {{13000, "13.0", 61}, "CUDA 13.0 no longer compiles for the Mock Card", "CUDA 12 toolkit"},
  };
  for (const auto& [machine, problem, remedy] : cases) {
    const std::string report = doctor_on(machine);
    CHECK_SAYS(report, problem);
    CHECK_SAYS(report, remedy);
    CHECK_SAYS(report, "CUDA exercises run on the cpu device.");
    if (machine.driver_version > 0) CHECK_SILENT_ON(report, "Nothing needs mending");
  }
}

TEST_CASE("a driver of the toolkit's own major version is enough, with a caution") {
  const std::string report = doctor_on({12020, "12.8"});
  CHECK_SAYS(report, "a little older than the toolkit");
  CHECK_SAYS(report, "CUDA exercises run on the cpu device and gpu.");
}
