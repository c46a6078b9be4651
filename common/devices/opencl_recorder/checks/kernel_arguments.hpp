// What a kernel's parameters take, and whether an argument fits.
#pragma once

#include <vector>

#include "entry.hpp"
#include "objects/types.hpp"

namespace ocl_recorder {

// Parameters that the driver will not describe take anything.
std::vector<Parameter> parameters_of(cl_kernel kernel);

// Refuses what does not fit. Returns the memory object or sampler in `value`, if there is one.
std::shared_ptr<Object> check_argument(const Entry& call, const Parameter& parameter,
                                       std::size_t size, const void* value);

}  // namespace ocl_recorder
