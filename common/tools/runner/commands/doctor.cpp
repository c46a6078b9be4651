// `doctor`. The launcher has already looked at the packages.
#include <fmt/core.h>

#include <cctype>

#include "commands.hpp"
#include "terminal.hpp"

namespace runner {
namespace {

void found(const char* what, const std::string& text) {
  fmt::print("{}    {:<17}{}\n", styled(Style::green, "found"), what, text);
}

void missing(const char* what, const Problem& problem) {
  std::string sentence = problem.what + ".";
  sentence[0] = static_cast<char>(std::toupper(sentence[0]));
  fmt::print("{}  {}\n{}", styled(Style::yellow, "missing"), what,
             indented(sentence + "\n" + problem.remedy, 4));
}

bool report_gpu(Workspace& workspace, const CudaSetup& cuda) {
  if (!cuda.card.empty()) {
    found("NVIDIA card", fmt::format("{}, compute capability {}.{}", cuda.card,
                                     cuda.card_architecture / 10, cuda.card_architecture % 10));
  }
  if (cuda.driver_version > 0) {
    found("NVIDIA driver", "runs CUDA up to " + version_text(cuda.driver_version));
  }
  if (!cuda.nvcc.empty())
    found("CUDA toolkit", version_text(cuda.toolkit_version) + ", " + cuda.nvcc);
  std::optional<Problem> problem = gpu_problem(cuda);
  try {
    if (!problem && workspace.may_use_gpu_tree()) workspace.gpu_tree();
  } catch (const std::runtime_error& error) {
    problem = {"the toolkit does not work with this C++ compiler",
               fmt::format("Set CUDAHOSTCXX to a g++ that it supports. {}", error.what())};
  }
  if (problem) missing("CUDA on a GPU", *problem);
  if (!problem && cuda.driver_version < cuda.toolkit_version) {
    fmt::print("{}", indented("The driver is a little older than the toolkit. Code compiled for "
                              "this card runs; if you meet cudaErrorUnsupportedPtxVersion, update "
                              "the driver.",
                              4));
  }
  return !problem;
}

std::string where(bool cpu, bool gpu) {
  std::vector<Device> devices;
  if (cpu) devices.push_back(Device::cpu);
  if (gpu) devices.push_back(Device::gpu);
  return devices.empty() ? "cannot run" : "run on the " + describe(devices);
}

}  // namespace

int doctor(Workspace& workspace) {
  const bool cuda_cpu = workspace.own_tree().device == Device::cpu;
  if (cuda_cpu) {
    found("CPU device", "runs and checks CUDA code with no GPU");
  } else {
    missing("CPU device", {"it needs clang 15 or later, and FFTW",
                           "sudo apt-get install libfftw3-dev clang-15, or a later clang"});
  }
  const CudaSetup cuda = find_cuda(workspace.probe(), true);
  const bool cuda_gpu = report_gpu(workspace, cuda);

  const OpenClSetup opencl = find_opencl(workspace.probe());
  if (opencl.cpu.empty()) {
    missing("OpenCL on a CPU",
            {"no platform has a CPU device", "sudo apt-get install pocl-opencl-icd"});
  } else {
    found("OpenCL on a CPU", opencl.cpu);
  }
  if (opencl.gpu.empty()) {
    missing("OpenCL on a GPU",
            {"no platform has a GPU device",
             "It comes with the card's driver: nvidia-opencl-icd, intel-opencl-icd or "
             "mesa-opencl-icd on Debian. WSL2 has none for NVIDIA cards."});
  } else {
    found("OpenCL on a GPU", opencl.gpu);
  }

  fmt::print("\nCUDA exercises {}.\nOpenCL exercises {}.\n", where(cuda_cpu, cuda_gpu),
             where(!opencl.cpu.empty(), !opencl.gpu.empty()));
  const bool usable = (cuda_cpu || cuda_gpu) && !(opencl.cpu + opencl.gpu).empty();
  if (usable && !cuda_gpu && cuda.driver_version > 0) {
    fmt::print("You can start now. CUDA will use the card once the above is mended.\n");
  } else if (usable) {
    fmt::print("Nothing needs mending{}.\n", cuda_gpu ? "" : ": a GPU is optional");
  }
  return usable ? exit_passed : exit_unusable;
}

}  // namespace runner
