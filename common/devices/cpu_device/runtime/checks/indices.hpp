// Indices outside an array whose size the compiler knows. They show what no address can: a thread's
// own array lies in registers, and past one row of a tile lies the next.
//
// Such an index is held back, because the access that follows may turn out to leave a variable in
// the device's memory, and that finding says more.
#pragma once

namespace cpu_device::detail {

// An access beyond a local variable, with no index to show for it.
void note_overrun(bool is_write, const void* instruction);

void forget_bad_indices();
void report_bad_indices();

}  // namespace cpu_device::detail
