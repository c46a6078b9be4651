// Image reads and writes whose result OpenCL leaves undefined, and that a driver may get right.
#pragma once

#include "entry.hpp"
#include "objects/types.hpp"

namespace ocl_recorder {

// Looks through the source of a kernel that is being launched, and compares each read_image... and
// write_image... with the image and the sampler that it is given. Only calls in the kernel's own
// body that name its parameters are seen.
void report_undefined_sampling(const Entry& call, const Kernel& kernel);

}  // namespace ocl_recorder
