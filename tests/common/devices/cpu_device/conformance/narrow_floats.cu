// half, bfloat16 and their pairs, in kernels and on the host.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "sweep.hpp"

#define ROUNDINGS(name, x) \
  EXACTLY(name##_rn(x));   \
  EXACTLY(name##_rz(x));   \
  EXACTLY(name##_ru(x));   \
  EXACTLY(name##_rd(x))
#define CONVERSIONS(name, x)              \
  ROUNDINGS(__float2##name, in.f[0]);     \
  ROUNDINGS(__int2##name, in.r[0]);       \
  ROUNDINGS(__##name##2int, x);           \
  EXACTLY(__double2##name(in.d[0]));      \
  EXACTLY(__uint2##name##_rd(in.r[0]));   \
  EXACTLY(__short2##name##_ru(in.s[0]));  \
  EXACTLY(__ushort2##name##_rn(in.s[0])); \
  EXACTLY(__ll2##name##_rn(in.l[0]));     \
  EXACTLY(__ull2##name##_rz(in.l[0]));    \
  EXACTLY(__##name##2float(x));           \
  EXACTLY(__##name##2uint_ru(x));         \
  EXACTLY(__##name##2short_rd(x));        \
  EXACTLY(__##name##2ushort_rn(x));       \
  EXACTLY(__##name##2ll_rn(x));           \
  EXACTLY(__##name##2ull_rz(x));          \
  EXACTLY(static_cast<signed char>(x));   \
  EXACTLY(static_cast<unsigned char>(x)); \
  EXACTLY(static_cast<bool>(x));          \
  EXACTLY(__floats2##name##2_rn(in.f[0], in.f[1]))

template <typename One, typename Two>
__device__ void arithmetic(const unsigned short* ones, const unsigned* twos, Sweeper& sweep) {
  const auto x = from_bits<One>(ones[0]);
  const auto y = from_bits<One>(ones[1]);
  const auto z = from_bits<One>(ones[2]);
  const auto p = from_bits<Two>(twos[0]);
  const auto q = from_bits<Two>(twos[1]);
  const auto r = from_bits<Two>(twos[2]);
  EXACTLY(x + y);
  EXACTLY(x - y);
  EXACTLY(x * y);
  EXACTLY(x / y);
  EXACTLY(-x);
  EXACTLY(__habs(x));
  EXACTLY(__hadd_sat(x, y));
  EXACTLY(__hmul_rn(x, y));
  EXACTLY(__hmin(x, y));
  EXACTLY(__hmax_nan(x, y));
  EXACTLY(__hfma(x, y, z));
  EXACTLY(__hfma_sat(x, y, z));
  EXACTLY(__hfma_relu(x, y, z));
  EXACTLY((x < y) + 2 * (x != y) + 4 * __hne(x, y) + 8 * __hgeu(x, y));
  EXACTLY(__hisnan(x) + 2 * __hisinf(x));
  EXACTLY(p + q);
  EXACTLY(p * q);
  EXACTLY(p / q);
  EXACTLY(-p);
  EXACTLY(__habs2(p));
  EXACTLY(__hsub2_sat(p, q));
  EXACTLY(__hmax2(p, q));
  EXACTLY(__hmin2_nan(p, q));
  EXACTLY(__hfma2(p, q, r));
  EXACTLY(__hcmadd(p, q, r));
  EXACTLY(__hle2(p, q));
  EXACTLY(__hgtu2_mask(p, q));
  EXACTLY(__hisnan2(p));
  EXACTLY((p == q) + 2 * (p != q) + 4 * (p < q) + 8 * __hbgeu2(p, q));
  EXACTLY(__lowhigh2highlow(p));
  EXACTLY(hfloor(x));
  EXACTLY(hceil(x));
  EXACTLY(htrunc(x));
  EXACTLY(h2rint(p));
  EXACTLY(hsqrt(x));
  EXACTLY(hrcp(x));
  One counter = x;
  EXACTLY(++counter);
  TO_DIGITS(2, static_cast<float>(hrsqrt(x)));
  TO_DIGITS(2, static_cast<float>(hexp(x)));
  TO_DIGITS(2, static_cast<float>(hexp2(x)));
  TO_DIGITS(2, static_cast<float>(hexp10(x)));
  TO_DIGITS(2, static_cast<float>(hlog(x)));
  TO_DIGITS(2, static_cast<float>(hlog2(x)));
  TO_DIGITS(2, static_cast<float>(hlog10(x)));
  TO_DIGITS(2, static_cast<float>(htanh(x)));
  const One angle = __habs(x) < One(100) ? x : One(1);
  TO_DIGITS(2, static_cast<float>(hsin(angle)));
  TO_DIGITS(2, __high2float(h2cos(Two(x, angle))));
}

__global__ void sweep_all(const Inputs* inputs, Sweep* sweeps) {
  const Inputs& in = inputs[blockIdx.x * blockDim.x + threadIdx.x];
  Sweeper sweep{sweeps};
  const auto h = from_bits<half>(in.h[0]);
  const auto b = from_bits<nv_bfloat16>(in.b[0]);
  CONVERSIONS(half, h);
  arithmetic<half, half2>(in.h, in.hh, sweep);
  EXACTLY(h * from_bits<half>(in.h[1]) + from_bits<half>(in.h[2]));
  CONVERSIONS(bfloat16, b);
  arithmetic<nv_bfloat16, nv_bfloat162>(in.b, in.bb, sweep);
  EXACTLY(half(b));
  EXACTLY(nv_bfloat16(h));
}

template <typename One, typename Two>
__global__ void share(One* ones, Two* twos) {
  const One own = threadIdx.x;
  atomicAdd(ones + 1, One(0.5f));
  atomicAdd(twos, Two(One(1), One(-0.25f)));
  const One below = __shfl_down_sync(~0u, own, 3);
  const Two across = __shfl_xor_sync(~0u, Two(own, below), 4);
  __syncthreads();
  if (threadIdx.x != 0) return;
  __stcg(twos + 1, across);
  const float shown[] = {__ldcg(ones), __ldcg(ones + 1),  __ldcg(twos).x, __ldcg(twos).y,
                         below,        __ldcv(twos + 1).y};
  for (const float value : shown) printf("%g ", value);
  printf("\n");
}

template <typename One, typename Two>
void share_and_compute_on_host() {
  Results<One> ones(2);
  Results<Two> twos(2);
  share<One, Two><<<1, 32>>>(ones, twos);
  cudaDeviceSynchronize();

  One x = 0.1f;
  x += One(3) / One(7.0);
  const Two pair = Two(x, One(1000)) * Two(x, One(-70));
  const float shown[] = {x,
                         pair.x,
                         pair.y,
                         __hmax(x, -x),
                         One(16842753),
                         One(static_cast<int>(One(2.75f)) + (x < One(1)))};
  show_values("on the host", shown, 6);
}

int main(int argc, char**) {
  run_sweeps(sweep_all, 160, argc > 1);
  share_and_compute_on_host<half, half2>();
  share_and_compute_on_host<nv_bfloat16, nv_bfloat162>();
}
