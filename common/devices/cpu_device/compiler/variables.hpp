// Moves __shared__, __device__, __constant__ and __managed__ variables into the device's memory.
#pragma once

#include "declarations.hpp"

namespace cpu_device::detail {

void rewrite_variables(Tokens& tokens, const Declaration& declaration);

}  // namespace cpu_device::detail
