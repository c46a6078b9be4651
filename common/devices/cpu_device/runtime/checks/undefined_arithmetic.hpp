// Arithmetic that C++ leaves undefined, and that a GPU carries out without a word.
#pragma once

#include <cstdint>
#include <string>

namespace cpu_device::detail {

// These concern the running lane.
void report_float_cast(double value, unsigned bits, bool is_signed);
void report_division_by_zero();
void report_division_overflow(std::int64_t dividend);
void report_shift(std::int64_t amount, unsigned bits);

// `place` is where the index was worked out. `is_signed` if it had to fit in an int.
void report_index_overflow(const std::string& place, bool is_signed);

}  // namespace cpu_device::detail
