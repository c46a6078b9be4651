// The maths library. Where a GPU may be off in the last places, a few results are shown to fewer
// digits, and of the awkward inputs only the zeros, infinities, NaNs and signs must agree.
#include <math_constants.h>

#include "sweep.hpp"

#define EXACT1(name)   \
  EXACTLY(name##f(x)); \
  EXACTLY(name(u))
#define EXACT2(name)      \
  EXACTLY(name##f(x, y)); \
  EXACTLY(name(u, v))
#define ROUGH1(name)        \
  TO_DIGITS(4, name##f(x)); \
  TO_DIGITS(10, name(u))
#define ROUGH2(name)           \
  TO_DIGITS(4, name##f(x, y)); \
  TO_DIGITS(10, name(u, v))

__device__ void exact(const Inputs& in, Sweeper& sweep) {
  const auto [x, y, z] = in.f;
  const auto [u, v, w] = in.d;
  const int n = static_cast<int>(in.n[0]) * 5 - 180;
  int whole = 0;
  float part = 0;
  EXACT1(sqrt);
  EXACT1(floor);
  EXACT1(ceil);
  EXACT1(trunc);
  EXACT1(rint);
  EXACT1(nearbyint);
  EXACT1(round);
  EXACT1(lrint);
  EXACT1(llround);
  EXACT1(ilogb);
  EXACT2(fmin);
  EXACT2(fmax);
  EXACT2(fdim);
  EXACT2(copysign);
  EXACTLY(fabs(u));
  EXACTLY(logb(u));
  EXACTLY(fmod(u, v));
  EXACTLY(remainder(u, v));
  EXACTLY(nextafter(u, v));
  EXACTLY(fmaf(x, y, z));
  EXACTLY(fma(u, v, w));
  EXACTLY(ldexp(u, 6 * n));
  EXACTLY(scalbln(u, n));
  EXACTLY(frexp(u, &whole));
  EXACTLY(whole);
  EXACTLY(isnan(x) + 2 * isinf(x) + 4 * isfinite(u) + 8 * signbit(u));
  // Widened, because these may pass on a NaN as it is.
  EXACTLY(double{fabsf(x)});
  EXACTLY(double{logbf(x)});
  EXACTLY(double{fmodf(x, y)});
  EXACTLY(double{remainderf(x, y)});
  EXACTLY(double{nextafterf(x, y)});
  EXACTLY(double{ldexpf(x, n)});
  EXACTLY(double{modff(x, &part)});
  EXACTLY(double{part});
  EXACTLY(double{frexpf(x, &whole)});
  EXACTLY(whole);
  EXACTLY(double{remquof(x, y, &whole)});
  EXACTLY(isfinite(x) && y != 0 && !isnan(y) ? whole : 0);
}

__device__ void rounded(const Inputs& in, Sweeper& sweep) {
  const auto [x, y, z] = in.f;
  const auto [u, v, w] = in.d;
  ROUGH1(acos);
  ROUGH1(acosh);
  ROUGH1(asin);
  ROUGH1(asinh);
  ROUGH1(atan);
  ROUGH1(atanh);
  ROUGH1(cbrt);
  ROUGH1(cos);
  ROUGH1(cosh);
  ROUGH1(cospi);
  ROUGH1(cyl_bessel_i0);
  ROUGH1(cyl_bessel_i1);
  ROUGH1(erf);
  ROUGH1(erfc);
  ROUGH1(erfcinv);
  ROUGH1(erfcx);
  ROUGH1(erfinv);
  ROUGH1(exp);
  ROUGH1(exp10);
  ROUGH1(exp2);
  ROUGH1(expm1);
  ROUGH1(lgamma);
  ROUGH1(log);
  ROUGH1(log10);
  ROUGH1(log1p);
  ROUGH1(log2);
  ROUGH1(normcdf);
  ROUGH1(normcdfinv);
  ROUGH1(rcbrt);
  ROUGH1(rsqrt);
  ROUGH1(sin);
  ROUGH1(sinh);
  ROUGH1(sinpi);
  ROUGH1(tan);
  ROUGH1(tanh);
  ROUGH1(tgamma);
  ROUGH2(atan2);
  TO_DIGITS(4, hypotf(x, y));
  ORDINARILY(10, hypot(u, v));  // a GPU may round the largest double up to infinity
  ROUGH2(rhypot);
  ROUGH2(pow);
  TO_DIGITS(4, norm3df(x, y, z));
  TO_DIGITS(4, rnorm4df(x, y, z, 1));
  TO_DIGITS(4, normf(3, in.f));
  TO_DIGITS(10, rnorm3d(u, v, w));
  TO_DIGITS(10, rnorm(2, in.d));
  TO_DIGITS(10, pow(x, 3));
  // A GPU gives up on the sign of these for a huge argument.
  const float near = fabsf(x) < 1000 ? x : 1;
  TO_DIGITS(4, j0f(near));
  TO_DIGITS(4, j1f(near));
  TO_DIGITS(4, y0f(near));
  TO_DIGITS(4, y1f(near));
  ORDINARILY(8, jn(2, double{near}));  // and it has its own ideas of these two at 0
  ORDINARILY(8, yn(3, double{near}));
}

__device__ void fast(const Inputs& in, Sweeper& sweep) {
  const float x = in.f[0];
  const float y = in.f[1];
  TO_DIGITS(4, __expf(x));
  TO_DIGITS(4, __exp10f(x));
  TO_DIGITS(4, __logf(x));
  TO_DIGITS(4, __log2f(x));
  TO_DIGITS(4, __log10f(x));
  ORDINARILY(4, __powf(x, y));  // which magnifies the last bits of __log2f
  TO_DIGITS(4, __fdividef(x, y));
  TO_DIGITS(4, __tanhf(x));
  const float angle = fabsf(x) < 1000 ? x : 1;
  TO_DIGITS(3, __sinf(angle));
  TO_DIGITS(3, __cosf(angle));
  TO_DIGITS(3, __tanf(angle));
}

__global__ void print_specials(double zero) {
  printf("%f %f %f %f\n", sqrt(zero - 1), zero / zero, log(zero - 1), sqrtf(zero - 1));
  printf("%f %f %f\n", pow(zero - 1, 0.5), sin(1 / zero), fmod(1.0, zero));
  printf("%g %g %g %.9g %.17g\n", CUDART_INF_F, CUDART_NAN_F, CUDART_MIN_DENORM, CUDART_PI_F,
         CUDART_LN2_LO);
}

__global__ void sweep_all(const Inputs* inputs, Sweep* sweeps) {
  const Inputs& in = inputs[blockIdx.x * blockDim.x + threadIdx.x];
  Sweeper sweep{sweeps};
  exact(in, sweep);
  rounded(in, sweep);
  fast(in, sweep);
}

int main(int argc, char**) {
  run_sweeps(sweep_all, 170, argc > 1);
  print_specials<<<1, 1>>>(0);
  cudaDeviceSynchronize();
  std::printf("on the host: %.5g %.5g %.5g %.5g\n", rsqrtf(2), erfinv(0.3), normcdfinv(0.01),
              sinpi(0.1));
}
