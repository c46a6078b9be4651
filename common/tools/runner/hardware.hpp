// What this machine has in the way of GPUs, drivers and toolkits.
#pragma once

#include <optional>

#include "basics.hpp"

namespace runner {

// Versions are 1000 * major + 10 * minor, as CUDA writes them, and 0 for what is not there.
constexpr int oldest_cuda = 12000;

struct CudaSetup {
  int driver_version = 0;  // the newest CUDA that the driver runs
  int driver_error = 0;
  std::string card;
  int card_architecture = 0;  // 90 for compute capability 9.0
  std::string nvcc;
  int toolkit_version = 0;
  int oldest_architecture = 0;  // that the toolkit compiles for
};

struct Problem {
  std::string what;
  std::string remedy;
};

// `probe` is the device-probe program. The toolkit is asked only if there is a card, or `always`.
CudaSetup find_cuda(const fs::path& probe, bool always);

// Why CUDA programs cannot run on a GPU here; nothing if they can.
std::optional<Problem> gpu_problem(const CudaSetup& setup);

std::string version_text(int version);

// Device names; empty where there is none.
struct OpenClSetup {
  std::string cpu;
  std::string gpu;
  std::string loader;  // the file that offered them
};

OpenClSetup find_opencl(const fs::path& probe);

}  // namespace runner
