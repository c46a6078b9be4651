// Vector types, the math functions, the integer intrinsics, half and bfloat16.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "show.hpp"

// `one` comes from the host, so that nothing is worked out by the compiler.
#define REAL(expression) printf("%s = %.5g\n", #expression, static_cast<double>(expression))
#define BITS(expression) \
  printf("%s = %llx\n", #expression, static_cast<unsigned long long>(expression))

__global__ void reals(float one) {
  const float x = 0.7f * one;
  float sine = 0;
  float cosine = 0;
  REAL(sqrtf(x) + expf(x) + logf(x) + powf(x, 2.5f) + atan2f(x, -one) + tanhf(x) + erff(x));
  REAL(std::sqrt(x) + std::floor(x) + fabs(-x) + fmin(x, one) + hypotf(x, one) + abs(-x));
  REAL(rsqrtf(x) + rcbrtf(x) + rsqrt(2.0 * x) + normcdff(x) + norm3df(x, x, one));
  REAL(__expf(x) + __logf(x) + __sinf(x) + __cosf(x) + __powf(x, x) + __fdividef(one, x));
  REAL(sinpif(x) + 10 * cospif(x));
  REAL(sinpif(3 * one) + cospif(0.5f * one));
  sincospif(0.25f * one, &sine, &cosine);
  REAL(sine * cosine);
  __sincosf(x, &sine, &cosine);
  REAL(sine / cosine);
  REAL(__saturatef(-x) + __saturatef(x) + __saturatef(2 * x) + __saturatef(sqrtf(-one)));
  REAL(__fmaf_rn(x, x, one) + __fadd_rn(x, one) + __fmul_rn(x, x) + __frcp_rn(x) + __fsqrt_rn(x));
  REAL(rintf(2.5f * one) + 10 * roundf(2.5f * one));
  REAL(__float2int_rn(2.5f * one) + 10 * __float2int_rd(-x) + 100 * __float2int_ru(x) +
       __float2int_rz(-x));
  BITS(__float2int_rn(1e20f * one));
  BITS(__float2uint_rz(-5 * one));
  BITS(__float2int_rn(sqrtf(-one)));
  BITS(__float_as_uint(x) + __float_as_int(__int_as_float(0x40000000) * one));
  REAL(max(x, sqrtf(-one)) + min(1, 2) + min(2.0, x));
}

__global__ void integers(unsigned one) {
  const unsigned x = 0x80F01234 * one;
  const unsigned y = 0x90200FFF * one;
  BITS(__popc(x) + 0x100 * __clz(x >> 9) + 0x10000 * __ffs(x) + 0x1000000 * __clz(one - 1));
  BITS(__popcll(~0ull * one) + 0x100 * __clzll(one) + 0x10000 * __ffsll(1ll * one << 40));
  BITS(__brev(x));
  BITS(__brevll(x));
  BITS(__byte_perm(x, y, 0x7052));
  BITS(__funnelshift_l(x, y, 36));
  BITS(__funnelshift_r(x, y, 8));
  BITS(__umulhi(x, y));
  BITS(__mulhi(x, y));
  BITS(__umul64hi(1ull * x << 32, y));
  BITS(__mul24(x, y));
  BITS(__umul24(x, y));
  BITS(__usad(x, y, 1) + __sad(-3 * static_cast<int>(one), 4, 0));
  BITS(__dp4a(x, y, 1u));
  BITS(__dp4a(static_cast<int>(x), static_cast<int>(y), 1));
  BITS(__vadd4(x, y) ^ __vsub4(x, y));
  BITS(__vaddus4(x, y));
  BITS(__vsubus4(x, y));
  BITS(__vavgu4(x, y));
  BITS(__vabsdiffu4(x, y));
  BITS(__vminu4(x, y) ^ __vmaxu4(x, y));
  BITS(min(-1, one));
}

__global__ void narrow_floats(float one, __half* sum) {
  const float samples[] = {0.1f,  -1.00048828125f, 1.00146484375f, 65519.0f, 65520.0f,
                           6e-8f, 2e-8f,           -0.0f,          3e38f,    1e-40f};
  for (const float sample : samples) {
    const __half h = __float2half(sample * one);
    const __nv_bfloat16 b = __float2bfloat16(sample * one);
    printf("%g: half %x %g, bfloat16 %x %g\n", sample, __half_as_ushort(h), __half2float(h),
           __bfloat16_as_ushort(b), __bfloat162float(b));
  }
  const half a = 0.1f * one;
  const half b = 3 * one;
  BITS(__half_as_ushort(__hfma(a, b, a)));
  BITS(__half_as_ushort(a * b - a / b + __hneg(a)));
  BITS(__half_as_ushort(__hmax(hsqrt(b), __habs(-a))));
  BITS((a < b) + 2 * __heq(a, b) + 4 * __hisnan(__float2half(sqrtf(-one))));
  const half2 pair = __hfma2(__floats2half2_rn(one, 2), __half2half2(a), make_half2(a, b));
  REAL(__low2float(pair) + 100 * __half22float2(pair + pair).y);
  const __nv_bfloat16 c = 0.1f * one;
  BITS(__bfloat16_as_ushort(c * c + c));
  atomicAdd(sum, a);
  atomicAdd(sum, b);
  REAL(__half2float(__ldg(sum + 1)) + __half2float(atomicAdd(sum, a)));
}

int main() {
  const std::size_t sizes[] = {sizeof(uchar3), sizeof(uchar4),  sizeof(short3), sizeof(float3),
                               sizeof(float4), sizeof(double2), sizeof(half2),  sizeof(dim3)};
  const std::size_t alignments[] = {alignof(uchar3),  alignof(uchar4), alignof(short4),
                                    alignof(float2),  alignof(float3), alignof(int4),
                                    alignof(double2), alignof(half2)};
  show_values("sizes", sizes, 8);
  show_values("alignments", alignments, 8);
  Results<__half> sum(2);
  reals<<<1, 1>>>(1);
  integers<<<1, 1>>>(1);
  narrow_floats<<<1, 1>>>(1, sum);
  SHOW(cudaDeviceSynchronize());
}
