// Indices outside an array whose size the compiler knows. They show what no address can: a thread's
// own array lies in registers, and past one row of a tile lies the next.
//
// Such an index is held back, because the access that follows may turn out to leave a variable in
// the device's memory, and that finding says more.
#pragma once

#include <cstdint>
#include <string_view>

namespace cpu_device::detail {

// These concern the running lane. `array_type` is quoted, as in 'int[5]'.
void note_bad_index(std::int64_t index, std::string_view array_type);

// An access beyond a local variable, with no index to show for it.
void note_overrun(bool is_write);

// The same through a pointer that was made from an array. The array may have no name.
void note_array_overrun(bool is_write, std::int64_t first_byte, std::size_t bytes,
                        std::string_view name, std::size_t array_bytes);

bool has_bad_indices();
void forget_bad_indices();
void report_bad_indices();

}  // namespace cpu_device::detail
