// A compiler's log, as the program and the learner get to see it.
#pragma once

#include <string>

#include "entry.hpp"

namespace ocl_recorder {

// PoCL names a file in its cache and quotes nothing. Such entries get the line of the program's
// source instead. Other compilers' logs are left as they are.
std::string readable_log(cl_program program, cl_device_id device);

// Of all the program's devices.
std::string readable_logs(cl_program program);

// Keeps the log of a build that succeeded for build_warnings(), if it warns of anything.
void note_warnings(const Entry& call, cl_program program);

}  // namespace ocl_recorder
