// Inline PTX: the arithmetic that no intrinsic reaches.
#include "sweep.hpp"

// The kinds of operand are the members of Inputs.
#define REGISTER_l "l"
#define REGISTER_d "d"
#define REGISTER_f "f"
#define REGISTER_r "r"
#define REGISTER_n "r"
#define REGISTER_hh "r"
#define REGISTER_bb "r"
#define REGISTER_h "h"
#define REGISTER_b "h"
#define REGISTER_s "h"
#define IN(kind, place) REGISTER_##kind(in.kind[place])

#define PTX(label, text, R, ...)                        \
  do {                                                  \
    auto result = in.R[0];                              \
    asm(text : "=" REGISTER_##R(result) : __VA_ARGS__); \
    sweep(label, bits_of(result));                      \
  } while (false)
#define ONE(opcode, R, A) PTX(opcode, opcode " %0, %1;", R, IN(A, 0))
#define TWO(opcode, R, A, B) PTX(opcode, opcode " %0, %1, %2;", R, IN(A, 0), IN(B, 1))
#define THREE(opcode, R, A, B, C) \
  PTX(opcode, opcode " %0, %1, %2, %3;", R, IN(A, 0), IN(B, 1), IN(C, 2))
#define UNARY(opcode, A) ONE(opcode, A, A)
#define BINARY(opcode, A) TWO(opcode, A, A, A)
#define TERNARY(opcode, A) THREE(opcode, A, A, A, A)
// The predicates p and q, as bits 0 and 1. The text may read c.
#define PREDICATES(text, A)                                                                    \
  PTX(text,                                                                                    \
      "{ .reg .pred p, q, c; .reg .b32 t; setp.lt.u32 c, %3, 36; setp.gt.u32 q, %3, 99; " text \
      "; selp.b32 t, 2, 0, q; selp.b32 %0, 1, 0, p; or.b32 %0, %0, t; }",                      \
      r, IN(A, 0), IN(A, 1), IN(n, 2))
// The text leaves a result in t and the carry set. They come out as the two halves of one number.
#define CARRIES(label, text)                                                                     \
  PTX(label, "{ .reg .b32 t, u; " text " u, 0, 0; mov.b64 %0, {t, u}; }", l, IN(r, 0), IN(r, 1), \
      IN(r, 2))

__device__ void conversions(const Inputs& in, Sweeper& sweep) {
  ONE("cvt.rni.u8.f32", s, f);
  ONE("cvt.rzi.sat.s8.f32", s, f);
  ONE("cvt.rmi.s16.f32", s, f);
  ONE("cvt.rpi.u16.f32", s, f);
  ONE("cvt.rni.sat.u8.f32", r, f);
  ONE("cvt.rni.s8.f32", r, f);
  ONE("cvt.rpi.ftz.s32.f32", r, f);
  ONE("cvt.rna.tf32.f32", r, f);
  ONE("cvt.rzi.u16.f64", s, d);
  ONE("cvt.rni.s16.f64", s, d);
  ONE("cvt.rni.u8.f64", s, d);
  ONE("cvt.rni.s8.f64", s, d);
  UNARY("cvt.rmi.ftz.f32.f32", f);
  UNARY("cvt.ftz.sat.f32.f32", f);
  UNARY("cvt.rni.sat.f32.f32", f);
  UNARY("cvt.sat.f64.f64", d);
  ONE("cvt.rn.ftz.f32.f64", f, d);
  ONE("cvt.rz.sat.f32.f64", f, d);
  ONE("cvt.ftz.f64.f32", d, f);
  ONE("cvt.f64.f16", d, h);
  UNARY("cvt.rni.f16.f16", h);
  ONE("cvt.rp.ftz.f16.f32", h, f);
  ONE("cvt.rn.sat.f16.f32", h, f);
  ONE("cvt.rn.relu.f16.f32", h, f);
  ONE("cvt.rz.relu.bf16.f32", h, f);
  ONE("cvt.rm.f16.f64", h, d);
  TWO("cvt.rn.f16x2.f32", r, f, f);
  TWO("cvt.rz.relu.bf16x2.f32", r, f, f);
  UNARY("cvt.sat.u8.s32", r);
  UNARY("cvt.sat.s16.u32", r);
  UNARY("cvt.sat.u32.s32", r);
  UNARY("cvt.sat.s32.u32", r);
  UNARY("cvt.s8.s32", r);
  ONE("cvt.sat.s32.s64", r, l);
  ONE("cvt.rn.f32.s8", f, s);
  ONE("cvt.rn.sat.f32.s16", f, s);
  BINARY("cvt.pack.sat.s16.s32", r);
  BINARY("cvt.pack.sat.u16.s32", r);
  TERNARY("cvt.pack.sat.u8.s32.b32", r);
  TERNARY("cvt.pack.sat.s4.s32.b32", r);
}

__device__ void reals(const Inputs& in, Sweeper& sweep) {
  BINARY("add.ftz.f32", f);
  BINARY("sub.rm.ftz.f32", f);
  BINARY("add.sat.f32", f);
  BINARY("mul.ftz.f32", f);
  BINARY("mul.rp.ftz.sat.f32", f);
  BINARY("div.rn.ftz.f32", f);
  BINARY("min.ftz.f32", f);
  BINARY("max.NaN.f32", f);
  BINARY("min.xorsign.abs.f32", f);
  BINARY("max.NaN.xorsign.abs.f32", f);
  BINARY("copysign.f32", f);
  TERNARY("fma.rn.ftz.f32", f);
  TERNARY("fma.rn.sat.f32", f);
  TERNARY("mad.rz.f32", f);
  UNARY("abs.ftz.f32", f);
  UNARY("neg.ftz.f32", f);
  UNARY("rcp.rn.ftz.f32", f);
  UNARY("sqrt.rn.ftz.f32", f);
  BINARY("add.ftz.f16", h);
  BINARY("min.ftz.NaN.f16", h);
  BINARY("mul.ftz.sat.f16x2", hh);
  BINARY("max.xorsign.abs.f16x2", hh);
  TERNARY("fma.rn.ftz.relu.f16x2", hh);
  UNARY("neg.ftz.f16x2", hh);
}

__device__ void comparisons(const Inputs& in, Sweeper& sweep) {
  PREDICATES("setp.lt.and.s32 p|q, %1, %2, c", r);
  PREDICATES("setp.hs.or.u64 p|q, %1, %2, !c", l);
  PREDICATES("setp.neu.xor.f32 p|q, %1, %2, c", f);
  PREDICATES("setp.eq.ftz.f32 p, %1, %2", f);
  PREDICATES("setp.num.f64 p|q, %1, %2", d);
  PREDICATES("setp.geu.f16 p, %1, %2", h);
  PREDICATES("setp.le.and.f16x2 p|q, %1, %2, c", hh);
  PREDICATES("testp.finite.f32 p, %1", f);
  PREDICATES("testp.infinite.f32 p, %1", f);
  PREDICATES("testp.number.f32 p, %1", f);
  PREDICATES("testp.notanumber.f32 p, %1", f);
  PREDICATES("testp.normal.f32 p, %1", f);
  PREDICATES("testp.subnormal.f32 p, %1", f);
  PREDICATES("testp.normal.f64 p, %1", d);
  TWO("set.gt.u32.s32", r, r, r);
  TWO("set.leu.f32.f64", f, d, d);
  TWO("set.lt.ftz.s32.f32", r, f, f);
  TWO("set.ne.f16.f32", h, f, f);
  TWO("set.gt.u16.f16", s, h, h);
  THREE("slct.b64.s32", l, l, l, r);
  THREE("slct.ftz.u32.f32", r, r, r, f);
}

__device__ void integers(const Inputs& in, Sweeper& sweep) {
  BINARY("add.sat.s32", r);
  BINARY("sub.sat.s32", r);
  BINARY("mul24.hi.s32", r);
  BINARY("mul24.hi.u32", r);
  BINARY("mul.hi.s16", s);
  TERNARY("mad.hi.u32", r);
  TERNARY("mad.hi.sat.s32", r);
  TERNARY("mad24.lo.s32", r);
  TERNARY("mad24.hi.sat.s32", r);
  TERNARY("dp4a.s32.u32", r);
  TERNARY("dp2a.hi.u32.s32", r);
  TERNARY("mad.hi.s64", l);
  TERNARY("sad.u64", l);
  TERNARY("sad.s16", s);
  THREE("mad.wide.s32", l, r, r, l);
  THREE("mad.wide.u16", r, s, s, r);
  CARRIES("add.cc", "add.cc.u32 t, %1, %2; addc.cc.s32 t, t, %3; addc.u32");
  CARRIES("sub.cc", "sub.cc.u32 t, %1, %2; subc.cc.u32 t, t, %3; subc.u32");
  CARRIES("mad.cc", "mad.lo.cc.u32 t, %1, %2, %3; madc.hi.cc.u32 t, %1, %2, t; addc.u32");
  PTX("add.cc.u64", "{ .reg .b64 t; add.cc.u64 t, %1, %2; addc.u64 %0, t, 0; }", l, IN(l, 0),
      IN(l, 1));
}

__device__ void bit_fields(const Inputs& in, Sweeper& sweep) {
  UNARY("cnot.b32", r);
  UNARY("bfind.u32", r);
  UNARY("bfind.s32", r);
  UNARY("bfind.shiftamt.s32", r);
  ONE("bfind.s64", r, l);
  ONE("bfind.shiftamt.u64", r, l);
  THREE("bfe.u32", r, r, n, n);
  THREE("bfe.s32", r, r, n, n);
  THREE("bfe.u64", l, l, n, n);
  THREE("bfe.s64", l, l, n, n);
  PTX("bfi.b32", "bfi.b32 %0, %1, %2, %3, %4;", r, IN(r, 0), IN(r, 1), IN(n, 0), IN(n, 1));
  PTX("bfi.b64", "bfi.b64 %0, %1, %2, %3, %4;", l, IN(l, 0), IN(l, 1), IN(n, 0), IN(n, 1));
  BINARY("bmsk.clamp.b32", n);
  BINARY("bmsk.wrap.b32", n);
  TWO("szext.clamp.s32", r, r, n);
  TWO("szext.wrap.u32", r, r, n);
  TERNARY("prmt.b32", r);
  TERNARY("prmt.b32.f4e", r);
  TERNARY("prmt.b32.b4e", r);
  TERNARY("prmt.b32.rc8", r);
  TERNARY("prmt.b32.ecl", r);
  TERNARY("prmt.b32.ecr", r);
  TERNARY("prmt.b32.rc16", r);
  PTX("lop3.b32", "lop3.b32 %0, %1, %2, %3, 0x9A;", r, IN(r, 0), IN(r, 1), IN(r, 2));
}

__device__ void video(const Inputs& in, Sweeper& sweep) {
  BINARY("vadd.s32.u32.s32.sat", r);
  BINARY("vsub.u32.s32.u32.sat", r);
  BINARY("vmin.s32.s32.u32", r);
  BINARY("vmax.u32.s32.s32.sat", r);
  BINARY("vset.s32.u32.lt", r);
  TERNARY("vadd.u32.u32.u32.add", r);
  TERNARY("vabsdiff.s32.s32.s32.add", r);
  TERNARY("vabsdiff.u32.u32.u32.max", r);
  TERNARY("vmin.s32.s32.s32.min", r);
  TERNARY("vset.u32.u32.ge.add", r);
  TERNARY("vadd4.u32.s32.u32.sat", r);
  TERNARY("vsub2.s32.u32.u32.sat", r);
  TERNARY("vabsdiff4.u32.u32.u32.add", r);
  TERNARY("vavrg2.s32.s32.s32", r);
  TERNARY("vmax4.s32.s32.s32.add", r);
  TERNARY("vset4.s32.u32.le.add", r);
  THREE("vshl.u32.u32.u32.clamp.add", r, r, n, r);
  THREE("vshr.u32.u32.u32.clamp.add", r, r, n, r);
  TWO("vshr.s32.s32.u32.wrap", r, r, n);
  TWO("vshl.u32.u32.u32.wrap", r, r, n);
}

__global__ void sweep_all(const Inputs* inputs, Sweep* sweeps) {
  const Inputs& in = inputs[blockIdx.x * blockDim.x + threadIdx.x];
  Sweeper sweep{sweeps};
  conversions(in, sweep);
  reals(in, sweep);
  comparisons(in, sweep);
  integers(in, sweep);
  bit_fields(in, sweep);
  video(in, sweep);
}

int main(int argc, char**) { run_sweeps(sweep_all, 170, argc > 1); }
