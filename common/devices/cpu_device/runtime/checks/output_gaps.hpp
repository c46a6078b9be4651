// Why a kernel left some bytes of its output unwritten, in case the host later uses them.
#pragma once

#include "core/ranges.hpp"
#include "running.hpp"

namespace cpu_device::detail {

struct OutputGap {
  std::string launch;  // the places of the launch, and of the test at which a thread left early
  std::string guard;
  std::string thread;
};

// These lanes of the running block end at the running line, and have written nothing.
void note_early_exit(int first_thread, Lanes lanes);

// For the end of a launch. A gap is blamed on the thread after the one that wrote up to it.
void find_output_gaps(const Ranges& written);

// The gap at or before the address, or else the first of its allocation. Empty if none is known.
OutputGap output_gap_at(std::uintptr_t address);

}  // namespace cpu_device::detail
