// Arithmetic that C++ leaves undefined, and that a GPU carries out without a word.
#pragma once

namespace cpu_device::detail {

// These concern the running lane.
void report_float_cast(double value, unsigned bits, bool is_signed);
void report_division_by_zero();

}  // namespace cpu_device::detail
