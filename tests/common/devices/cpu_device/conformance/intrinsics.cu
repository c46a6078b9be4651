// The intrinsics whose results are exact: roundings, conversions, integers and SIMD.
#include "sweep.hpp"

#define ROUNDINGS(name, ...)       \
  EXACTLY(name##_rn(__VA_ARGS__)); \
  EXACTLY(name##_rz(__VA_ARGS__)); \
  EXACTLY(name##_ru(__VA_ARGS__)); \
  EXACTLY(name##_rd(__VA_ARGS__))
#define SIMD(name, ...)          \
  EXACTLY(name##2(__VA_ARGS__)); \
  EXACTLY(name##4(__VA_ARGS__))
#define SIMD_SIGNS(name) \
  SIMD(name##s, a, b);   \
  SIMD(name##u, a, b)

__device__ void roundings(const Inputs& in, Sweeper& sweep) {
  const auto [x, y, z] = in.f;
  const auto [u, v, w] = in.d;
  ROUNDINGS(__fadd, x, y);
  ROUNDINGS(__fsub, x, y);
  ROUNDINGS(__fmul, x, y);
  ROUNDINGS(__fdiv, x, y);
  ROUNDINGS(__fmaf, x, y, z);
  ROUNDINGS(__frcp, x);
  ROUNDINGS(__fsqrt, x);
  ROUNDINGS(__dadd, u, v);
  ROUNDINGS(__dsub, u, v);
  ROUNDINGS(__dmul, u, v);
  ROUNDINGS(__ddiv, u, v);
  ROUNDINGS(__fma, u, v, w);
  ROUNDINGS(__drcp, u);
  ROUNDINGS(__dsqrt, u);
  EXACTLY(__frsqrt_rn(x));
  EXACTLY(__saturatef(x));
}

__device__ void conversions(const Inputs& in, Sweeper& sweep) {
  const float x = in.f[0];
  const double u = in.d[0];
  ROUNDINGS(__float2int, x);
  ROUNDINGS(__float2uint, x);
  ROUNDINGS(__float2ll, x);
  ROUNDINGS(__float2ull, x);
  ROUNDINGS(__double2int, u);
  ROUNDINGS(__double2uint, u);
  ROUNDINGS(__double2ll, u);
  ROUNDINGS(__double2ull, u);
  ROUNDINGS(__double2float, u);
  ROUNDINGS(__int2float, in.r[0]);
  ROUNDINGS(__uint2float, in.r[0]);
  ROUNDINGS(__ll2float, in.l[0]);
  ROUNDINGS(__ull2float, in.l[0]);
  ROUNDINGS(__ll2double, in.l[0]);
  ROUNDINGS(__ull2double, in.l[0]);
  EXACTLY(__int2double_rn(in.r[0]) + __uint2double_rn(in.r[1]));
  EXACTLY(__hiloint2double(__double2loint(u), __double2hiint(u)));
  EXACTLY(__double_as_longlong(x));
}

__device__ void integers(const Inputs& in, Sweeper& sweep) {
  const auto [a, b, c] = in.r;
  const auto [k, l, m] = in.l;
  const int i = a;
  const int j = b;
  EXACTLY(__popc(a) + 64 * __clz(a) + 4096 * __ffs(a));
  EXACTLY(__popcll(k) + 128 * __clzll(l) + 16384 * __ffsll(m));
  EXACTLY(__brev(a));
  EXACTLY(__brevll(k));
  EXACTLY(__fns(a, in.n[0] % 32, in.n[1] % 15 - 7));
  EXACTLY(__byte_perm(a, b, c));
  EXACTLY(__funnelshift_l(a, b, in.n[0]));
  EXACTLY(__funnelshift_lc(a, b, in.n[0]));
  EXACTLY(__funnelshift_r(a, b, in.n[0]));
  EXACTLY(__funnelshift_rc(a, b, in.n[0]));
  EXACTLY(__mul24(a, b));
  EXACTLY(__umul24(a, b));
  EXACTLY(__mulhi(a, b));
  EXACTLY(__umulhi(a, b));
  EXACTLY(__hadd(a, b));
  EXACTLY(__rhadd(a, b));
  EXACTLY(__uhadd(a, b));
  EXACTLY(__urhadd(a, b));
  EXACTLY(__mul64hi(k, l));
  EXACTLY(__umul64hi(k, l));
  EXACTLY(__sad(a, b, c));
  EXACTLY(__usad(a, b, c));
  EXACTLY(__dp4a(a, b, c));
  EXACTLY(__dp4a(i, j, 7));
  EXACTLY(__dp2a_lo(a, b, c));
  EXACTLY(__dp2a_hi(i, j, 7));
  EXACTLY(__dp4a(from_bits<char4>(a), from_bits<char4>(b), 7));
  EXACTLY(__dp2a_lo(from_bits<short2>(a), from_bits<char4>(b), 7));
  EXACTLY(min(i, j) ^ max(a, j) ^ umin(b, c));
  EXACTLY(llmin(k, l) ^ ullmax(l, m));
  EXACTLY(abs(i) + llabs(k));
  EXACTLY(__nv_bswap16(a) + __nv_bswap32(b) + __nv_bswap64(k));
}

__device__ void simd(const Inputs& in, Sweeper& sweep) {
  const auto [a, b, c] = in.r;
  SIMD(__vabs, a);
  SIMD(__vabsss, a);
  SIMD(__vneg, a);
  SIMD(__vnegss, a);
  SIMD(__vadd, a, b);
  SIMD(__vaddss, a, b);
  SIMD(__vaddus, a, b);
  SIMD(__vsub, a, b);
  SIMD(__vsubss, a, b);
  SIMD(__vsubus, a, b);
  SIMD(__vhaddu, a, b);
  SIMD(__vcmpeq, a, b);
  SIMD(__vcmpne, a, b);
  SIMD(__vseteq, a, b);
  SIMD(__vsetne, a, b);
  SIMD_SIGNS(__vabsdiff);
  SIMD_SIGNS(__vavg);
  SIMD_SIGNS(__vmin);
  SIMD_SIGNS(__vmax);
  SIMD_SIGNS(__vsad);
  SIMD_SIGNS(__vcmplt);
  SIMD_SIGNS(__vcmpge);
  SIMD_SIGNS(__vsetle);
  SIMD_SIGNS(__vsetgt);
  EXACTLY(__vimax3_s32(a, b, c) ^ __vimin3_u32(a, b, c));
  EXACTLY(__vimax3_u16x2(a, b, c) ^ __vimin3_s16x2(a, b, c));
  EXACTLY(__vimax_s32_relu(a, b) ^ __vimin_s16x2_relu(a, b));
  EXACTLY(__vimin3_s32_relu(a, b, c));
  EXACTLY(__viaddmax_s16x2_relu(a, b, c));
  EXACTLY(__viaddmin_u16x2(a, b, c));
  EXACTLY(__viaddmax_s32(a, b, c));
  bool high = false;
  bool low = false;
  EXACTLY(__vibmax_s16x2(a, b, &high, &low));
  EXACTLY(2 * high + low);
  EXACTLY(__vibmin_u32(a, b, &low));
  EXACTLY(low);
}

__global__ void sweep_all(const Inputs* inputs, Sweep* sweeps) {
  const Inputs& in = inputs[blockIdx.x * blockDim.x + threadIdx.x];
  Sweeper sweep{sweeps};
  roundings(in, sweep);
  conversions(in, sweep);
  integers(in, sweep);
  simd(in, sweep);
}

int main(int argc, char**) { run_sweeps(sweep_all, 240, argc > 1); }
