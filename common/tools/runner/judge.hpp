// The verdict on one answer, across devices.
#pragma once

#include "compile.hpp"
#include "execute.hpp"

namespace runner {

// Passes only if it passes on every target that can run it; stops at the first that it fails on.
// An answer that is only slow goes on, and its failure ends with what the later targets note.
// Throws MachineError if trouble with the machine leaves no verdict.
// Safe on worker threads once Workspace::prepare has been called for the exercise.
Verdict judge(const fs::path& root, const Targets& targets, const Answer& answer, int seed);

// "cpu device", "gpu", "cpu device and gpu"
std::string describe(const std::vector<Device>& devices);

}  // namespace runner
