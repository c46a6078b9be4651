// nvcc loads `in[i].x + in[i].y + in[i].z` from a uchar4 or a float4 in one access. LLVM does that
// only if all four members are used, and a profile would then count requests that a GPU does not
// make.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Makes each such load one of the whole vector, so that the optimiser can remove all but the first.
void widen_member_loads(Function& function);

}  // namespace cpu_device::compiler
