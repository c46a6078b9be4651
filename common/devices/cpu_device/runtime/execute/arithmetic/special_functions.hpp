// The maths functions of CUDA that the C library lacks.
#pragma once

namespace cpu_device::detail::arithmetic {

double sine_of_half_turns(double x);
double cosine_of_half_turns(double x);
double scaled_erfc(double x);
double inverse_erf(double x);
double inverse_erfc(double y);
double normal_distribution(double x);
double modified_bessel(int order, double x);  // of the first kind, and of order 0 or 1
double vector_length(const double (&x)[4], bool inverted);

// The GPU's quick approximations for floats, with the errors that a program can notice.
double fast_quotient(double a, double b);
double fast_sine(double x);
double fast_cosine(double x);

}  // namespace cpu_device::detail::arithmetic
