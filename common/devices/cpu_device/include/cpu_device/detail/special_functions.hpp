// The maths functions of CUDA that the C library lacks. The runtime has them, for both sides.
#pragma once

namespace cpu_device::detail::special {

double rsqrt(double x);
double rcbrt(double x);
double sinpi(double x);
double cospi(double x);
double erfinv(double x);
double erfcinv(double x);
double erfcx(double x);
double normcdf(double x);
double normcdfinv(double x);

}  // namespace cpu_device::detail::special
