// Indices whose arithmetic overflows, and overflow that is meant.
#include <cstddef>
#include <cstdint>

#include "twins.hpp"

// 5 GiB, of which only a few bytes are ever touched.
class Vast {
 public:
  Vast() { cudaMalloc(&bytes_, std::size_t{5} << 30); }
  ~Vast() { cudaFree(bytes_); }
  Vast(const Vast&) = delete;
  Vast& operator=(const Vast&) = delete;

  operator char*() const { return bytes_; }

 private:
  char* bytes_ = nullptr;
};

constexpr int side = 1 << 16;

__global__ void mark_voxel(char* volume, int w, int h, int z) {
  const int x = static_cast<int>(threadIdx.x);
  // voxel_in_int finds undefined-arithmetic: overflow in the arithmetic of an index
  volume[(z * h + 1023) * w + x] = 1;
}
CASE(voxel_in_int) { mark_voxel<<<1, 1024>>>(Vast(), 1024, 1024, faulty ? 2048 : 2047); }

__global__ void mark_row(char* image, int y, int pitch, int height) {
  // widened_too_late finds undefined-arithmetic: overflow in the arithmetic of an index
  const auto offset = static_cast<std::size_t>(y * pitch);  // NOLINT(*-widening-cast)
  if (y >= height) return;
  char* row = image + offset;
  row[threadIdx.x] = 1;
}
CASE(widened_too_late) { mark_row<<<1, 32>>>(Vast(), faulty ? 40000 : 30000, side, side); }
CASE(overflow_that_is_not_used) { mark_row<<<1, 32>>>(Vast(), 40000, side, 100); }

// The faulty twin writes inside the image, so no address shows its mistake.
__device__ unsigned index_of(unsigned x, unsigned y, unsigned width) {
  // unsigned_product finds undefined-arithmetic: overflow in the arithmetic of an index
  return y * width + x;
}
__global__ void mark_pixel(char* image, unsigned y, unsigned width) {
  image[threadIdx.x < 16 ? index_of(threadIdx.x, y, width) : threadIdx.x] = 1;
}
CASE(unsigned_product) { mark_pixel<<<1, 32>>>(Vast(), faulty ? side + 1 : side - 1, side); }

__global__ void mark_with_pitch(char* image, int y, std::size_t pitch) {
  // narrowed_product finds undefined-arithmetic: overflow in the arithmetic of an index
  const int offset = y * pitch + threadIdx.x;  // NOLINT(bugprone-narrowing-conversions)
  image[offset] = 1;
}
CASE(narrowed_product) { mark_with_pitch<<<1, 32>>>(Vast(), faulty ? side : 30000, side); }

__global__ void step_through(char* bytes, std::size_t count, int stride) {
  // striding_in_int finds undefined-arithmetic: overflow in the arithmetic of an index
  for (int i = 0; i < static_cast<long long>(count); i += stride) bytes[i] = 1;
}
CASE(striding_in_int) {
  step_through<<<1, 1>>>(Vast(), std::size_t{faulty ? 6U : 3U} << 29, 1 << 29);
}

__global__ void stretch(const int* in, int* out, int x, int in_width, int out_width) {
  // product_before_a_division finds undefined-arithmetic: overflow in the arithmetic of an index
  *out = in[x * in_width / out_width];
}
CASE(product_before_a_division) {
  stretch<<<1, 1>>>(Numbers<int>(70000), Numbers<int>(1), faulty ? 69999 : 30000, 70000, 70000);
}

__global__ void stretch_and_clamp(const int* in, int* out, int x, int in_width, int out_width) {
  // hidden_by_a_clamp finds undefined-arithmetic: overflow in the arithmetic of an index
  const int from = x * in_width / out_width;
  *out = in[max(0, min(from, in_width - 1))];
}
CASE(hidden_by_a_clamp) {
  stretch_and_clamp<<<1, 1>>>(Numbers<int>(70000), Numbers<int>(1), faulty ? 69999 : 30000, 70000,
                              70000);
}

template <typename Count>
__global__ void mark_if_inside(char* image, int y, Count count) {
  // hidden_by_a_guard finds undefined-arithmetic: overflow in the arithmetic of an index
  // hidden_by_a_signed_guard finds undefined-arithmetic: overflow in the arithmetic of an index
  const int i = y * side;
  if (sizeof(Count) == 4 && i < 0) return;
  if (i < count) image[i] = 1;
}
CASE(hidden_by_a_guard) {
  mark_if_inside<<<1, 1>>>(Vast(), faulty ? 40000 : 30000, std::size_t{5} << 30);
}
CASE(hidden_by_a_signed_guard) {
  mark_if_inside<<<1, 1>>>(Vast(), faulty ? 40000 : 30000, INT32_MAX);
}

__global__ void use_negative_offsets(const int* in, int* out, unsigned width, int dy) {
  const unsigned above = threadIdx.y - 1;
  const int step = (threadIdx.y - 2) * sizeof(int);  // NOLINT(bugprone-narrowing-conversions)
  const unsigned at = threadIdx.y * width + threadIdx.x;
  const unsigned start = above * width;
  out[at] = in[at + dy * width + width] + in[start + width] + (in + 8)[step];
}
CASE(unsigned_arithmetic_that_comes_back) {
  use_negative_offsets<<<1, dim3(8, 4)>>>(Numbers<int>(32), Numbers<int>(32), 8, -1);
}

__global__ void use_far_rows(const int* in, int* out, unsigned y, unsigned first, unsigned base) {
  const unsigned chunk = first * side;
  *out = in[y * side - chunk] + in[y / 2 * side - base];
}
CASE(differences_of_large_numbers) {
  use_far_rows<<<1, 1>>>(Numbers<int>(1), Numbers<int>(1), 80000, 80000, 40000U * side);
}

__device__ void reduce_in_place(unsigned& hash, unsigned size) { hash %= size; }
__global__ void look_up_hashes(const int* table, int* out, int seed, unsigned factor) {
  const int x = static_cast<int>(threadIdx.x) + 1000;
  int state = seed * 1103515245 + 12345;
  int sum = table[(state >> 16) & 255] + table[(x * 73856093 ^ seed * x * x) & 255];
  unsigned hash = 0;
  for (int i = 0; i < 9; ++i) hash = hash * 31 + x;
  if (hash >= 256) hash %= 256;
  unsigned other = factor * x;
  reduce_in_place(other, 256);
  state = state * state + seed;
  const std::uint64_t packed = (std::uint64_t{factor} << 32) + std::uint64_t{threadIdx.x} * 2;
  out[threadIdx.x] = sum + table[hash] + table[other] + table[factor * x >> 24] + state +
                     table[x * 2654435761U / (1U << 24)] + table[(x << 24 >> 24) + 128] +
                     table[static_cast<int>(packed)];
}
__global__ void draw_entries(const int* table, int* out, unsigned factor, unsigned range) {
  unsigned state = threadIdx.x;
  for (int i = 0; i < 8; ++i) {
    state = state * 1664525U + 1013904223U;
    out[threadIdx.x] += table[state / range] + table[state * factor / 0x10000000U];
  }
}
CASE(random_numbers_may_overflow) {
  draw_entries<<<1, 32>>>(Numbers<int>(16), Numbers<int>(32), 69069, 0x10000000);
}
CASE(hashes_may_overflow) {
  look_up_hashes<<<1, 32>>>(Numbers<int>(256), Numbers<int>(32), 987654, 0x9E3779B9);
}
