// Each kernel makes a mistake if `bug` is 1, and is right if it is 0. The guilty line says so.
#include <sys/files.hpp>

#include "fixture.hpp"

namespace {

// Each runs over 2 work-groups of 64. `in` has 128 ints, and `out` has room for them.
constexpr const char* faulty_kernels = R"(
#define ARGUMENTS global const int* in, global int* out, local int* spare, int bug
#define I ((int)get_global_id(0))
#define L ((int)get_local_id(0))
kernel void next(ARGUMENTS) {
  out[I] = in[min(I + 1, 127 + bug)];  // next: read past the end of a buffer; work-item 127 read bytes 512 to 515 of the buffer in
}
kernel void unused_lane(ARGUMENTS) {
  const int at = min(I, 124 + bug);
  out[I] = vload4(0, in + at).x;  // unused_lane: read past the end of a buffer
}
kernel void unused_value(ARGUMENTS) {
  out[I] = 0 * in[I + bug];  // unused_value: read past the end of a buffer
}
kernel void unused_vector(ARGUMENTS) {
  const uchar4 pixel = ((global const uchar4*)in)[I + bug];  // unused_vector: read past the end of a buffer
}
kernel void previous(ARGUMENTS) {
  out[I - bug] = 0;  // previous: write before the start of a buffer; can its index be negative?
}
kernel void wild(ARGUMENTS) {
  out[I + ((long)bug << 40)] = 0;  // wild: write out of bounds; far from every
}
kernel void unwritten(ARGUMENTS) {
  if (!bug) out[I] = 0;
  out[I] += in[I];  // unwritten: nothing wrote; the buffer out
}
kernel void unset_sum(ARGUMENTS) {
  float4 sum;
  if (!bug) sum = 0;
  for (int i = 0; i < 3; ++i) sum += in[i];
  out[I] = as_int(sum.y);  // unset_sum: use of a variable before it is set; the variable sum
}
kernel void unset_lane(ARGUMENTS) {
  uchar4 pixel;
  if (!bug) pixel.x = 0;
  pixel.x += 1;
  ((global uchar4*)out)[I] = pixel;  // unset_lane: use of a variable before it is set; the variable pixel
}
kernel void misaligned_lane(ARGUMENTS) {
  out[I] = ((global const uchar4*)((global const char*)in + bug))->x;  // misaligned_lane: misaligned address
}
kernel void misaligned(ARGUMENTS) {
  out[I] = *(global const int*)((global const char*)in + 4 + bug);  // misaligned: misaligned address; vloadN
}
kernel void small_tile(ARGUMENTS) {
  local int tile[64];
  tile[L + bug] = in[I];  // small_tile: out of bounds in local memory; the __local variable tile (
}
kernel void small_argument(ARGUMENTS) {
  spare[L + bug] = in[I];  // small_argument: out of bounds in local memory; the local argument spare (256 bytes)
}
kernel void row_of_tile(ARGUMENTS) {
  local int tile[9][8];
  tile[L / 8][L % 8 + bug] = 0;  // row_of_tile: index outside its array; index 8
}
kernel void private_array(ARGUMENTS) {
  int window[3] = {1, 2, 3};
  window[L % (3 + bug)] = 0;  // private_array: index outside its array; index 3
  out[I] = window[0];
}
constant int weights[3] = {1, 2, 1};
inline int weight_at(constant int* table, int at) {
  return table[at];  // constant_table: read out of bounds; the __constant variable weights
}
kernel void constant_table(ARGUMENTS) { out[I] = weight_at(weights, L % (3 + bug)); }
kernel void no_barrier(ARGUMENTS) {
  spare[L] = in[I];
  if (!bug) barrier(CLK_LOCAL_MEM_FENCE);
  out[I] = spare[L ^ 1];  // no_barrier: race in local memory; barrier(CLK_LOCAL_MEM_FENCE)
}
kernel void no_second_barrier(ARGUMENTS) {
  spare[L] = in[I];
  barrier(CLK_LOCAL_MEM_FENCE);
  const int other = spare[L ^ 1];
  if (!bug) barrier(CLK_LOCAL_MEM_FENCE);
  spare[L] = other;  // no_second_barrier: race in local memory
}
kernel void count(ARGUMENTS) {
  if (L == 0) spare[0] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (bug) ++spare[0]; else atomic_inc(spare);  // count: race in local memory; atomic_add
}
kernel void one_result(ARGUMENTS) {
  if (L == 0) out[bug ? 0 : I] = I;  // one_result: race in global memory; work-item 64; work-groups
}
kernel void early_return(ARGUMENTS) {
  if (bug && I >= 100) return;
  barrier(CLK_LOCAL_MEM_FENCE);  // early_return: barrier that only some work-items reach; 36 of the 64
}
void wait_here(void) {
  barrier(CLK_LOCAL_MEM_FENCE);  // two_calls: barrier that only some work-items reach
}
kernel void two_calls(ARGUMENTS) {
  if (bug && L < 32) wait_here(); else wait_here();
}
kernel void uneven_loop(ARGUMENTS) {
  for (int i = bug * L; i < 100; i += 64)
    barrier(CLK_LOCAL_MEM_FENCE);  // uneven_loop: barrier that only some work-items reach
}
kernel void global_flag(ARGUMENTS) {
  spare[L] = in[I];
  barrier(bug ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);  // global_flag: barrier without CLK_LOCAL_MEM_FENCE
  out[I] = spare[L ^ 1];
}
kernel void local_flag(ARGUMENTS) {
  barrier(CLK_LOCAL_MEM_FENCE);
  out[I] = in[I];
  barrier(bug ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);  // local_flag: barrier without CLK_GLOBAL_MEM_FENCE
  spare[L] = out[I ^ 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!bug) out[I] = spare[L];
}
kernel void cast(ARGUMENTS) {
  out[I] = (uchar)(I * (2.0f + bug));  // cast: cast of a float; fmin(fmax(value
}
kernel void conversion(ARGUMENTS) {
  out[I] = as_int(convert_uchar4((float4)(I * (2.0f + bug))));  // conversion: conversion of a float; convert_uchar_sat
}
kernel void division(ARGUMENTS) {
  out[I] = in[I] / (I + 1 - bug);  // division: division of an integer by zero
}
kernel void vector_division(ARGUMENTS) {
  out[I] = ((int2)(in[I]) / (int2)(1, I + 1 - bug)).y;  // vector_division: division of an integer by zero
}
kernel void lanes(ARGUMENTS) {
  global uchar4* pixels = (global uchar4*)out;
  pixels[I].x = 1;
  pixels[I].zy = (uchar2)(pixels[I].x);
  pixels[bug ? I ^ 1 : I].y = I;  // lanes: race in global memory
}
)";

// Each runs over the 5x3 pixels of two images of CL_UNSIGNED_INT8.
constexpr const char* faulty_image_kernels = R"(
#define ARGUMENTS read_only image2d_t src, write_only image2d_t dst, int bug
#define AT (int2)(get_global_id(0), get_global_id(1))
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t blending = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t normalized = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
uint4 as_floats(read_only image2d_t image) {
  return convert_uint4_sat(read_imagef(image, edge, AT));  // type: of the wrong type; calls read_imagef on src, which holds unsigned
}
kernel void type(ARGUMENTS) { write_imageui(dst, AT, bug ? as_floats(src) : read_imageui(src, AT)); }
kernel void blend(ARGUMENTS) {
  if (bug) write_imageui(dst, AT, read_imageui(src, blending, (float2)(1)));  // blend: linear filter on integers
}
kernel void integers(ARGUMENTS) {
  write_imageui(dst, AT, bug ? read_imageui(src, normalized, AT)  // integers: integer coordinates
                             : read_imageui(src, normalized, (float2)(7)));
}
kernel void read_outside(ARGUMENTS) {
  write_imageui(dst, AT, bug ? read_imageui(src, AT + 1)  // read_outside: read outside an image; at (5,1)
                             : read_imageui(src, edge, AT + 1));
}
kernel void write_outside(ARGUMENTS) {
  write_imageui(dst, AT + (int2)(0, bug), (uint4)(0));  // write_outside: write outside an image; work-item (0,2); 5x3
}
kernel void one_row(ARGUMENTS) {
  write_imageui(dst, AT * (int2)(1, !bug), (uint4)(AT.y));  // one_row: race in global memory; the image dst
}
)";

// Calls launch(kernel, bug) for each comment "// KERNEL: TITLE; DETAIL; DETAIL" in `source`.
template <typename Launch>
void check_twins(const std::string& source, Launch launch) {
  const std::vector<std::string> file = sys::split(sys::read_file(__FILE__), '\n');
  for (const std::string& line : sys::split(source, '\n')) {
    const std::string kernel = sys::between(line, "  // ", ":");
    if (kernel.empty()) continue;
    INFO(kernel);
    launch(kernel.c_str(), 0);
    check_clean();

    launch(kernel.c_str(), 1);
    const std::vector<rec::Remark> found = rec::findings(true);
    const std::string text = as_text(found);
    INFO(text);
    REQUIRE_FALSE(found.empty());
    for (const rec::Remark& finding : found) CHECK(finding.title == found[0].title);
    CHECK(is_line(found[0], "faults_test.cpp",
                  std::find(file.begin(), file.end(), line) - file.begin() + 1));
    for (const std::string& words : sys::split(sys::between(line, "// " + kernel + ":", "\n"), ';'))
      CHECK(sys::contains(text, sys::trim(words)));
    for (const char* word :
         {"thread", "block", "warp", "shared", "cuda", "CUDA", "__sync", "__device", "_$_"})
      CHECK_FALSE(sys::contains(text, word));
  }
}

}  // namespace

TEST_CASE("a kernel's mistake is reported at its line in OpenCL's words, and its twin is clean") {
  Fixture fixture;
  fixture.program = ocl::build_program(fixture.context, fixture.session.device, faulty_kernels);
  check_twins(faulty_kernels, [&](const char* name, int bug) {
    cl_mem in = fixture.buffer_of(ramp(512));
    cl_mem out = fixture.buffer(512);
    const ocl::Kernel kernel = ocl::create_kernel(fixture.program.get(), name);
    ocl::set_args(kernel.get(), in, out);
    CL_CHECK(clSetKernelArg(kernel.get(), 2, 256, nullptr));
    CL_CHECK(clSetKernelArg(kernel.get(), 3, sizeof bug, &bug));
    const std::size_t global = 128;
    const std::size_t local = 64;
    CL_CHECK(clEnqueueNDRangeKernel(fixture.queue, kernel.get(), 1, nullptr, &global, &local, 0,
                                    nullptr, nullptr));
  });
}

TEST_CASE("so is a mistake with an image") {
  Fixture fixture;
  fixture.program =
      ocl::build_program(fixture.context, fixture.session.device, faulty_image_kernels);
  check_twins(faulty_image_kernels, [&](const char* name, int bug) {
    Bytes pixels = ramp(60);
    cl_mem src = fixture.image(5, 3, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, pixels.data());
    cl_mem dst = fixture.image(5, 3);
    CL_CHECK(fixture.run(name, {5, 3}, src, dst, bug));
  });
}
