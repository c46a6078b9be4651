// Host code, with ThreadSanitizer's hooks on every access, which the runtime defines.
#pragma once

#include <filesystem>
#include <set>

#include "diagnostics.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

struct HostSide {
  Diagnostics from_clang;
  std::set<std::string> symbols;  // those that it defines
  std::string renamings;          // for objcopy
  Words exported;                 // local symbols that are to become global
};

bool is_cuda(const Options& options, const std::string& source);

// clang, set to read `source` as host code.
Words front_end_for_host(const Options& options, const std::string& source);

// Leaves its object in `scratch`, with a gap for the PTX. `more` are options for clang.
HostSide compile_host_side(const Options& options, const std::string& source, const Words& more,
                           const std::filesystem::path& scratch);

// `ptx` is empty unless the source is CUDA.
void write_object(const Options& options, const HostSide& side, const std::string& ptx,
                  const std::filesystem::path& scratch, const std::string& object);

}  // namespace cpu_device::compiler
