// clang copies a struct with memcpy, and none of its sanitizers then looks at the alignment, or at
// whether the struct lies just past an array. Its intermediate code still shows both.
#pragma once

#include <string>

namespace cpu_device::detail {

// LLVM's text form, with a call of the runtime before each such copy for each side.
std::string with_copy_checks(const std::string& llvm_text);

}  // namespace cpu_device::detail
