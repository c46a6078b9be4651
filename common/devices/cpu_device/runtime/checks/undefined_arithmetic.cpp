#include "undefined_arithmetic.hpp"

#include <fmt/core.h>

#include "core/findings.hpp"
#include "running.hpp"

namespace cpu_device::detail {

void report_float_cast(double value, unsigned bits, bool is_signed) {
  if (!running_launch.is_checked ||
      !is_first_occurrence(Check::undefined_arithmetic, running.instruction))
    return;
  report(Check::undefined_arithmetic, kernel_place(),
         "cast of a float that the integer type cannot hold",
         fmt::format("{} cast {:g} to {} {}-bit integer, which C++ leaves undefined. Clamp the "
                     "value before the cast, "
                     "or convert it with {}, which stops at the ends of its range",
                     describe_thread(), value, is_signed ? "a signed" : "an unsigned", bits,
                     bits == 64 ? "__float2ll_rn" : "__float2int_rn"));
}

void report_division_by_zero() {
  if (!running_launch.is_checked ||
      !is_first_occurrence(Check::undefined_arithmetic, running.instruction))
    return;
  report(Check::undefined_arithmetic, kernel_place(), "division of an integer by zero",
         describe_thread() +
             " divided by 0. A GPU goes on with a meaningless result; test the divisor first");
}

}  // namespace cpu_device::detail
