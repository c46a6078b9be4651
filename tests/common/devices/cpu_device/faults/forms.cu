// Every way of writing an access is seen. Each faulty twin goes one element too far.
#include "twins.hpp"

struct Triple {
  float a, b, c;
};

__device__ inline float& element(float* values, int i) { return values[i]; }
__device__ float4 doubled(float4 v) { return make_float4(2 * v.x, 2 * v.y, 2 * v.z, 2 * v.w); }
__device__ Triple sum_of(Triple x, Triple y) { return {x.a + y.a, x.b + y.b, x.c + y.c}; }
__device__ __noinline__ void store_apart(float* target) {
  // in_another_function finds out-of-bounds: write out of bounds
  *target = 1;
}

// Runs the statement on four elements of `type`; `i` is the last one's index, or one more.
#define FORM(name, type, ...)                                                  \
  __global__ void name##_kernel(type* data, int i) { __VA_ARGS__; }            \
  CASE(name) {                                                                 \
    const Numbers<char> memory(4 * sizeof(type));                              \
    name##_kernel<<<1, 1>>>(reinterpret_cast<type*>(+memory), faulty ? 4 : 3); \
  }

// struct_read finds out-of-bounds: read out of bounds
FORM(struct_read, Triple, data[0] = data[i])
// struct_write finds out-of-bounds: write out of bounds
FORM(struct_write, Triple, data[i] = data[0])
// struct_argument finds out-of-bounds: read out of bounds
FORM(struct_argument, Triple, data[0] = sum_of(data[1], data[i]))
// struct_result finds out-of-bounds: write out of bounds
FORM(struct_result, Triple, data[i] = sum_of(data[0], data[1]))
// three_bytes finds out-of-bounds: read out of bounds
FORM(three_bytes, uchar3, data[0] = data[i])
// vector_argument finds out-of-bounds: read out of bounds
FORM(vector_argument, float4, data[0] = doubled(data[i]))
// vector_result finds out-of-bounds: write out of bounds
FORM(vector_result, float4, data[i] = doubled(data[0]))
// vector_made_in_place finds out-of-bounds: write out of bounds
FORM(vector_made_in_place, uchar4, data[i] = make_uchar4(1, 2, 3, 4))
// one_member finds out-of-bounds: write out of bounds
FORM(one_member, Triple, data[i].a = 1)
// compound_read finds out-of-bounds: read out of bounds
FORM(compound_read, int, data[i] += 2)
// compound_write finds out-of-bounds: write out of bounds
FORM(compound_write, double, data[i] *= 2)
// copied_from finds out-of-bounds: read out of bounds
FORM(copied_from, int, memcpy(data, data + i, sizeof(int)))
// copied_to finds out-of-bounds: write out of bounds
FORM(copied_to, int, memcpy(data + i, data, sizeof(int)))
// set_to finds out-of-bounds: write out of bounds
FORM(set_to, short, memset(data + i, 0, sizeof(short)))
// through_a_reference finds out-of-bounds: write out of bounds
FORM(through_a_reference, float, element(data, i) = 1)
FORM(in_another_function, float, store_apart(data + i))
// in_a_lambda finds out-of-bounds: write out of bounds
FORM(in_a_lambda, int, [&] { data[i] = 1; }())
// as_volatile finds out-of-bounds: write out of bounds
FORM(as_volatile, int, static_cast<volatile int*>(data)[i] = 1)
// with_a_cache_hint finds out-of-bounds: read out of bounds
FORM(with_a_cache_hint, int, data[0] = __ldg(data + i))
// atomically finds out-of-bounds: write out of bounds
FORM(atomically, int, atomicAdd(data + i, 1))

// A value that is converted on a later line is still reported where it is read.
__global__ void convert_later(const signed char* bytes, const float* reals, int* out, int i,
                              int j) {
  // widened_later finds out-of-bounds: read out of bounds
  const signed char byte = bytes[i];
  // reinterpreted_later finds out-of-bounds: read out of bounds
  const float real = reals[j];
  *out = byte + (__float_as_int(real) >> 24);
}
CASE(widened_later) {
  convert_later<<<1, 1>>>(Numbers<signed char>(4), Numbers<float>(4), Numbers<int>(1),
                          faulty ? 4 : 3, 3);
}
CASE(reinterpreted_later) {
  convert_later<<<1, 1>>>(Numbers<signed char>(4), Numbers<float>(4), Numbers<int>(1), 3,
                          faulty ? 4 : 3);
}
