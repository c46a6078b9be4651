#include "hardware.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sys/process.hpp>
#include <sys/text.hpp>

namespace runner {
namespace {

Words output_lines(const Words& words) {
  sys::Command command(words);
  command.time_limit_seconds = 60;
  return sys::split(sys::run(command).output, '\n');
}

void find_toolkit(CudaSetup& setup) {
  const Words found = output_lines({"sh", WORKBOOK_TOOLCHAIN_DIR "/find-nvcc"});
  if (found.empty()) return;
  for (const std::string& line : output_lines({found[0], "--version"})) {
    int major = 0;
    int minor = 0;
    if (std::sscanf(line.c_str(), "Cuda compilation tools, release %d.%d", &major, &minor) == 2) {
      setup.nvcc = found[0];
      setup.toolkit_version = 1000 * major + 10 * minor;
    }
  }
  if (setup.nvcc.empty()) return;
  for (const std::string& line : output_lines({setup.nvcc, "--list-gpu-arch"})) {
    int architecture = 0;
    if (std::sscanf(line.c_str(), "compute_%d", &architecture) != 1) continue;
    if (setup.oldest_architecture == 0) setup.oldest_architecture = architecture;
    setup.oldest_architecture = std::min(setup.oldest_architecture, architecture);
  }
}

}  // namespace

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

CudaSetup find_cuda(const fs::path& probe, bool always) {
  CudaSetup setup;
  for (const std::string& line : output_lines({probe, "cuda"})) {
    const Words fields = sys::split(line, '\t');
    if (fields.size() == 2 && fields[0] == "driver") setup.driver_version = std::stoi(fields[1]);
    if (fields.size() == 2 && fields[0] == "error") setup.driver_error = std::stoi(fields[1]);
    if (fields.size() == 3 && fields[0] == "card") {
      setup.card = fields[1];
      setup.card_architecture = std::stoi(fields[2]);
    }
  }
  if (always || !setup.card.empty()) find_toolkit(setup);
  return setup;
}

std::optional<Problem> gpu_problem(const CudaSetup& setup) {
  const std::string driver = version_text(setup.driver_version);
  const std::string toolkit = version_text(setup.toolkit_version);
  if (setup.driver_version == 0) {
    return Problem{"no NVIDIA driver was found",
                   "If this machine has an NVIDIA card, install its driver and restart: `sudo "
                   "ubuntu-drivers install` on Ubuntu, `sudo apt install nvidia-driver` on Debian "
                   "(from non-free). Under WSL2, install it in Windows and never in Linux."};
  }
  if (setup.card.empty()) {
    return Problem{
        fmt::format("the NVIDIA driver offers no card (its error {})", setup.driver_error),
        "Run `nvidia-smi`. After a driver update, restart. A container needs `--gpus "
        "all`, and CUDA_VISIBLE_DEVICES must not hide the card."};
  }
  if (setup.driver_version < oldest_cuda) {
    return Problem{"the driver is too old: it runs CUDA up to " + driver + ", and 12 is needed",
                   "Update the NVIDIA driver to version 525 or newer, and restart."};
  }
  if (setup.toolkit_version < oldest_cuda) {
    return Problem{
        setup.nvcc.empty() ? "no working nvcc, the CUDA compiler, was found"
                           : "the CUDA toolkit is " + toolkit + ", and 12 or 13 is needed",
        "Install a CUDA toolkit, 12.0 or later and no newer than " + driver +
            ", from developer.nvidia.com/cuda-downloads, and put its bin folder on PATH."};
  }
  if (setup.driver_version / 1000 < setup.toolkit_version / 1000) {
    return Problem{
        fmt::format("the driver is older than the toolkit: it runs CUDA up to {}, and "
                    "nvcc is {}",
                    driver, toolkit),
        "Update the NVIDIA driver, or install a CUDA toolkit no newer than " + driver + "."};
  }
  if (setup.card_architecture < setup.oldest_architecture) {
    return Problem{fmt::format("CUDA {} no longer compiles for the {}", toolkit, setup.card),
                   "Install a CUDA 12 toolkit, which goes back to compute capability 5.0."};
  }
  return std::nullopt;
}

OpenClSetup find_opencl(const fs::path& probe) {
  OpenClSetup setup;
  for (const std::string& line : output_lines({probe, "opencl"})) {
    const Words fields = sys::split(line, '\t');
    if (fields.size() != 2) continue;
    if (fields[0] == "loader") setup.loader = fields[1];
    if (fields[0] == "cpu" && setup.cpu.empty()) setup.cpu = fields[1];
    if (fields[0] == "gpu" && setup.gpu.empty()) setup.gpu = fields[1];
  }
  return setup;
}

}  // namespace runner
