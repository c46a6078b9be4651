// The fragments of the wmma API: their types, and which lane holds which element of a matrix.
//
// Lane 4 * g + t holds parts of rows g, g + 8, ... of the left matrix and of the accumulator, and
// of columns g, g + 8, ... of the right matrix. The four values of t share such a row or column.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>
#include <utility>

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental::precision {
#define CPU_DEVICE_SUB_BYTE \
  __attribute__((unavailable("the CPU device has no fragments of 1 or 4 bits; use a GPU")))
struct CPU_DEVICE_SUB_BYTE u4;
struct CPU_DEVICE_SUB_BYTE s4;
struct CPU_DEVICE_SUB_BYTE b1;
#undef CPU_DEVICE_SUB_BYTE
}  // namespace experimental::precision

namespace detail {

template <typename T, typename... Choices>
constexpr bool is_one_of = (std::is_same_v<T, Choices> || ...);

template <typename T>
using Stored = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;

template <typename Use, int M, int N, int K, typename T, typename Layout>
struct Exists {
  static constexpr bool is_sum = std::is_same_v<Use, accumulator>;
  static constexpr bool has_layout =
      is_sum ? std::is_void_v<Layout>
             : is_one_of<Use, matrix_a, matrix_b> && is_one_of<Layout, row_major, col_major>;
  static constexpr bool is_narrow =
      K == 16 && M * N == 256 && (M == 8 || M == 16 || M == 32) &&
      (is_sum ? is_one_of<T, __half, float, int>
              : is_one_of<T, __half, __nv_bfloat16, signed char, unsigned char>);
  static constexpr bool is_tf32 =
      M == 16 && N == 16 && K == 8 &&
      std::is_same_v<T, std::conditional_t<is_sum, float, precision::tf32>>;
  static constexpr bool is_double = M == 8 && N == 8 && K == 4 && std::is_same_v<T, double>;
  static constexpr bool value = has_layout && (is_narrow || is_tf32 || is_double);
};

// The arrangement of one matrix. Element i of a lane lies in its line(i), a row or a column counted
// in steps of 8, at place(i) + run * t along that line.
template <typename Use, int M, int N, int K, typename T>
struct Arrangement {
  static constexpr bool is_sum = std::is_same_v<Use, accumulator>;
  static constexpr bool lines_are_rows = !std::is_same_v<Use, matrix_b>;
  // NOLINTBEGIN(bugprone-branch-clone): in some shapes the sides are equal
  static constexpr int lines = (lines_are_rows ? M : N) / 8;
  static constexpr int length = is_sum ? N : K;
  // NOLINTEND(bugprone-branch-clone)
  static constexpr int in_line = length / 4;
  static constexpr int count = lines * in_line;
  // How many neighbours along a line one lane holds.
  static constexpr int run = is_sum ? 2 : sizeof(Stored<T>) < 4 ? 4 / sizeof(Stored<T>) : 1;

  __host__ __device__ static constexpr int line(int i) {
    return lines_are_rows ? i / run % lines : i / in_line;
  }
  // Which of the lane's elements in that line it is.
  __host__ __device__ static constexpr int turn(int i) {
    return lines_are_rows ? i / (run * lines) * run + i % run : i % in_line;
  }
  __host__ __device__ static constexpr int element(int line, int turn) {
    return lines_are_rows ? (turn / run * lines + line) * run + turn % run : line * in_line + turn;
  }
  __host__ __device__ static constexpr int place(int i) {
    return turn(i) / run * 4 * run + turn(i) % run;
  }
};

// Calls step(i) for each i below Count, with i as a constant, so that fragments stay in registers.
template <typename Step, int... I>
__device__ void for_each_of(Step step, std::integer_sequence<int, I...>) {
  (step(std::integral_constant<int, I>{}), ...);
}
template <int Count, typename Step>
__device__ void for_each(Step step) {
  for_each_of(step, std::make_integer_sequence<int, Count>{});
}

}  // namespace detail

template <typename Use, int M, int N, int K, typename T, typename Layout = void>
class fragment {
  static_assert(detail::Exists<Use, M, N, K, T, Layout>::value,
                "there is no fragment with this shape, element type and layout");
  using Arrangement = detail::Arrangement<Use, M, N, K, T>;

 public:
  using element_type = T;
  using storage_element_type = detail::Stored<T>;
  // A factor of halves always has 16 elements, some of which repeat the others.
  enum {
    num_elements = !Arrangement::is_sum && std::is_same_v<T, __half> ? 16 : Arrangement::count
  };
  enum { num_storage_elements = num_elements };

  alignas(8) storage_element_type x[num_storage_elements];
};

}  // namespace nvcuda::wmma
