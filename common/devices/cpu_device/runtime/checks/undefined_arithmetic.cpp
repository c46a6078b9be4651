#include "undefined_arithmetic.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/findings.hpp"
#include "running.hpp"

namespace cpu_device::detail {
namespace {

bool is_unreported() {
  return running_launch.is_checked &&
         is_first_occurrence(Check::undefined_arithmetic, running.instruction);
}

}  // namespace

void report_float_cast(double value, unsigned bits, bool is_signed) {
  if (!is_unreported()) return;
  std::string cure = fmt::format(
      "Clamp the value before the cast, or convert it with __float2{}{}_rn, which stops "
      "at the ends of its range",
      is_signed ? "" : "u", bits == 64 ? "ll" : "int");
  if (bits < 32) {
    const int beyond = 1 << (is_signed ? bits - 1 : bits);
    cure = fmt::format("Clamp the value before the cast, as in fminf(fmaxf(value, {}.0f), {}.0f)",
                       is_signed ? -beyond : 0, beyond - 1);
  }
  if (std::isnan(value)) {
    cure =
        "A NaN comes from 0 / 0, from the root or logarithm of a negative number, or from a "
        "variable that was never set. Find that place and test for it; a clamp only hides it";
  }
  report(Check::undefined_arithmetic, kernel_place(),
         "cast of a float that the integer type cannot hold",
         fmt::format("{} cast {:g} to {} {}-bit integer, which C++ leaves undefined. {}",
                     describe_thread(), value, is_signed ? "a signed" : "an unsigned", bits, cure));
}

void report_division_by_zero() {
  if (!is_unreported()) return;
  report(Check::undefined_arithmetic, kernel_place(), "division of an integer by zero",
         describe_thread() +
             " divided by 0. A GPU goes on with a meaningless result; test the divisor first");
}

void report_division_overflow(std::int64_t dividend) {
  if (!is_unreported()) return;
  report(Check::undefined_arithmetic, kernel_place(), "overflow in a division",
         fmt::format("{} divided {} by -1. The quotient does not fit in the type, so C++ leaves it "
                     "and the remainder undefined. Test for this case first, or use a wider type",
                     describe_thread(), dividend));
}

void report_shift(std::int64_t amount, unsigned bits) {
  if (!is_unreported()) return;
  const char* const cure =
      amount < 0   ? "Test the amount first, and shift the other way if it is negative"
      : bits == 32 ? "Shift a 64-bit value, as in (1ull << n) - 1, or test the amount first. To "
                     "rotate, write `& 31` after each amount"
                   : "Test the amount first";
  report(Check::undefined_arithmetic, kernel_place(),
         amount < 0 ? "shift by a negative amount" : "shift by too many bits",
         fmt::format("{} shifted a {}-bit integer by {}. C++ defines only shifts by 0 to {}. {}",
                     describe_thread(), bits, amount, bits - 1, cure));
}

void report_index_overflow(const std::string& place, bool is_signed) {
  if (!is_unreported()) return;
  report(Check::undefined_arithmetic, place, "overflow in the arithmetic of an index",
         fmt::format("{} worked out a number that does not fit in {}, and used it for an index. "
                     "Work it out in size_t, as in (size_t)y * pitch + x, and keep it "
                     "in a size_t. A cast of the finished product comes too late",
                     describe_thread(),
                     is_signed ? "an int (at most 2147483647)" : "32 bits (at most 4294967295)"));
}

}  // namespace cpu_device::detail
