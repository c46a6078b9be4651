// The built-in variables, vector and complex types, cache hints and address spaces.
#include <cuComplex.h>

#include <type_traits>

#include "show.hpp"

#define REAL(expression) printf("%s = %.5g\n", #expression, static_cast<double>(expression))

__device__ unsigned digits(const uint3& v) { return 100 * v.x + 10 * v.y + v.z; }
__device__ __noinline__ unsigned last_of(const dim3& v) { return v.z; }

template <typename T>
__device__ T moved_right(T v) {
  v.x += 2;
  return v;
}

__global__ void built_in_variables() {
  static_assert(std::is_same_v<decltype(threadIdx), const uint3>);
  static_assert(std::is_same_v<decltype(gridDim), const dim3>);
  if (digits(threadIdx) != 123 || digits(blockIdx) != 410) return;
  const auto [x, y, z] = blockIdx;
  const unsigned& depth = threadIdx.z;
  dim3 place = threadIdx;
  place.y = warpSize;
  REAL(digits(moved_right(threadIdx)) + 1000 * digits(blockDim));
  REAL(digits(place) + 1000 * depth);
  REAL(x + y + z + 10 * last_of(gridDim));
  REAL((x > 3 ? threadIdx : blockIdx).y + [] { return 10 * blockDim.y; }());
}

__constant__ int in_constant[2];

__global__ void hints_and_spaces(float4* vectors, signed char* bytes, int one) {
  __shared__ int in_shared[4];
  int in_local[2] = {};
  __stwt(vectors, make_float4(1, 2, 3, 4));
  __stcs(bytes + 1, static_cast<signed char>(-3));
  __stwb(reinterpret_cast<short*>(bytes) + 1, static_cast<short>(0x0201));
  REAL(__ldcv(vectors).w + 10 * __ldcg(&vectors->y) + __ldg(vectors + 1).x);
  REAL(__ldcv(bytes + 1) + 10 * __ldcg(reinterpret_cast<char4*>(bytes)).w);
  const void* const places[] = {bytes, in_shared + one, in_constant + one, in_local + one};
  for (const void* place : places) {
    printf("%u%u%u%u\n", __isGlobal(place), __isShared(place), __isConstant(place),
           __isLocal(place));
  }
  const size_t offset = __cvta_generic_to_shared(in_shared);
  // NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result)
  REAL(__cvta_shared_to_generic(offset + 4 * one) == in_shared + 1);
  asm volatile("st.shared.u32 [%0+8], %1;" ::"r"(static_cast<unsigned>(offset)), "r"(77)
               : "memory");
  REAL(in_shared[1 + one]);
}

__global__ void complex_numbers(float one) {
  const cuComplex a = make_cuComplex(3 * one, -4);
  const cuComplex b = cuCfmaf(a, cuConjf(a), cuCdivf(a, make_cuFloatComplex(one, 2)));
  REAL(cuCrealf(b) + 100 * cuCimagf(b));
  REAL(cuCabs(cuCmul(cuComplexFloatToDouble(a), make_cuDoubleComplex(0, 2))));
}

int main() {
  const std::size_t sizes[] = {sizeof(uchar3), sizeof(uchar4),  sizeof(short3), sizeof(float3),
                               sizeof(float4), sizeof(double2), sizeof(long4),  sizeof(dim3)};
  const std::size_t alignments[] = {alignof(uchar3),  alignof(uchar4),      alignof(short4),
                                    alignof(float2),  alignof(float3),      alignof(int4),
                                    alignof(double2), alignof(double4_16a), alignof(ulong4_32a)};
  show_values("sizes", sizes, 8);
  show_values("alignments", alignments, 9);
  Results<float4> vectors(2);
  Results<signed char> bytes(4);
  built_in_variables<<<dim3(5, 2, 2), dim3(2, 3, 4)>>>();
  hints_and_spaces<<<1, 1>>>(vectors, bytes, 1);
  complex_numbers<<<1, 1>>>(1);
  SHOW(cudaDeviceSynchronize());
}
