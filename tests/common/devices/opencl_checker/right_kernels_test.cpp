// Right kernels, written in the ways that are nearest to a mistake. None may get a finding.
#include "fixture.hpp"

namespace {

// Each runs over 64x48 work-items in groups of 16x16. `src` is written, and `dst` is not.
constexpr const char* right_kernels = R"(
#define ARGUMENTS global uchar* restrict src, global uchar* restrict dst
#define X ((int)get_global_id(0))
#define I ((int)get_global_id(1) * 64 + X)
#define L ((int)(get_local_id(1) * 16 + get_local_id(0)))
typedef struct { uchar blue, green, red; } Pixel;
typedef struct { uchar small; int large; float three[3]; } Padded;
typedef union { uint word; uchar4 vector; uchar bytes[4]; } Word;
constant float weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
static inline void swap(uchar* a, uchar* b) { const uchar old = *a; *a = *b; *b = old; }
Pixel flip(Pixel p) { Pixel flipped = {p.red, p.green, p.blue}; return flipped; }

kernel void structs(ARGUMENTS) { ((global Pixel*)dst)[I] = flip(((global Pixel*)src)[I]); }
kernel void padding(ARGUMENTS) {
  if (I >= 1000) return;
  global Padded* mine = (global Padded*)dst + I;
  Padded made;
  made.small = made.large = made.three[0] = made.three[1] = made.three[2] = 1;
  *mine = made;
  const Padded again = *mine;
  mine->large = again.small + again.three[X % 3];
}
kernel void unions(ARGUMENTS) {
  Word pixel;
  pixel.word = ((global uint*)src)[I];
  swap(&pixel.bytes[0], &pixel.bytes[2]);
  ((global uchar4*)dst)[I] = pixel.vector;
}
kernel void median(ARGUMENTS) {
  uchar window[9];
  for (int i = 0; i < 9; ++i) window[i] = weights[i / 3][i % 3] / 4 * src[I + i];
  for (int i = 0; i < 9; ++i)
    for (uchar* at = window; at != window + 8 - i; ++at)
      if (at[0] > at[1]) swap(at, at + 1);
  dst[I] = window[4];
}
kernel void three_lanes(ARGUMENTS) {
  global uchar3* pixel = (global uchar3*)dst + I;
  pixel->x = 1;
  pixel->yz = (uchar2)(2, 3);
  *pixel = pixel->zyx;
  pixel->xz = pixel->zx;
  uchar3 grey;
  grey.x = grey.y = grey.z = pixel->s0;
  vstore3(grey, I, src);
}
kernel void all_lanes(ARGUMENTS) { ((global float4*)dst)[I].wzyx = (float4)(1, 2, 3, 4); }
kernel void unwritten_lane_is_dropped(ARGUMENTS) {
  global float* mine = (global float*)dst + 4 * I;
  vstore3((float3)(1), 0, mine);
  mine[0] = convert_uchar4_sat(2 * vload4(0, mine)).x;
  const float4 whole = *(global float4*)mine;
  mine[1] = whole.y + whole.z;
}
kernel void lanes_have_owners(ARGUMENTS) {
  global uchar2* pair = (global uchar2*)dst + I / 2;
  if (I % 2 == 0) pair->x = 1; else pair->y = 2;
}
kernel void transpose(ARGUMENTS) {
  local uchar4 tile[16][17];
  tile[L / 16][L % 16].xyz = vload3(I, src);
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore3(tile[L % 16][L / 16].xyz, I, dst);
}
kernel void reverse_in_place(ARGUMENTS) {
  local uchar tile[256];
  global uchar* ours = src + 256 * (get_group_id(1) * get_num_groups(0) + get_group_id(0));
  tile[L] = ours[L];
  barrier(CLK_LOCAL_MEM_FENCE);
  ours[255 - L] = tile[L];
}
kernel void float_sum(ARGUMENTS) {
  local uint counts[256];
  counts[L] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counts[src[I + 4]]);
  for (int step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (L < step) counts[L] += counts[L + step];
  }
  if (L != 0) return;
  volatile global uint* sum = (global uint*)src;
  uint old;
  do old = *sum; while (atomic_cmpxchg(sum, old, as_uint(as_float(old) + counts[0])) != old);
}
kernel void long_shifts(ARGUMENTS) {
  const uint hash = X * 2654435761u;
  dst[I] = hash << (X + 20) | hash >> (32 - X);
}
)";

}  // namespace

TEST_CASE("right kernels are clean") {
  Fixture fixture;
  fixture.program = ocl::build_program(fixture.context, fixture.session.device, right_kernels);
  for (const std::string& line : sys::split(right_kernels, '\n')) {
    const std::string name = sys::between(line, "kernel void ", "(");
    if (name.empty()) continue;
    INFO(name);
    const std::size_t global[] = {64, 48};
    const std::size_t local[] = {16, 16};
    constexpr std::size_t bytes = std::size_t{64} * 48 * 16;
    cl_mem src = fixture.buffer_of(ramp(bytes));
    cl_mem dst = fixture.buffer(bytes);
    const ocl::Kernel kernel = ocl::create_kernel(fixture.program.get(), name);
    ocl::set_args(kernel.get(), src, dst);
    CL_CHECK(clEnqueueNDRangeKernel(fixture.queue, kernel.get(), 2, nullptr, global, local, 0,
                                    nullptr, nullptr));
    const std::vector<rec::Remark> found = rec::findings(false);
    INFO(as_text(found));
    CHECK(found.empty());
    CHECK(rec::unchecked_kernels().empty());
  }
}
