// Turns kernel<<<grid, block>>>(arguments) into an ordinary call.
#pragma once

#include "tokens.hpp"

namespace cpu_device::detail {

// `open` is the first of the three '<'.
void rewrite_launch(Tokens& tokens, Tokens::Index open);

}  // namespace cpu_device::detail
