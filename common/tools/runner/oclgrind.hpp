// A second run of an OpenCL answer, on the simulator Oclgrind.
#pragma once

#include "execute.hpp"

namespace runner {

// Runs the tests again on the target's Oclgrind. Only what that finds in a kernel fails the answer,
// whose file is `source`. A pass has a message if Oclgrind could not run a kernel.
Verdict execute_under_oclgrind(const Target& target, const Exercise& exercise,
                               const fs::path& library, const fs::path& source, int seed);

}  // namespace runner
