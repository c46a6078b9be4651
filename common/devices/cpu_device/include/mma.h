// The wmma API: a warp loads, multiplies and stores small matrices together.
#pragma once

#ifdef __CUDACC__

#include "cpu_device/detail/fragments.hpp"

namespace nvcuda::wmma {
namespace detail {

__device__ inline void require_whole_warp() {
  asm volatile("check.warp %0;" ::"r"(__ballot_sync(~0U, 1)));
}

// A matrix starts at a multiple of 32 bytes, and its stride is a multiple of 16 bytes. Less is
// enough for a matrix that is narrower than that, or else two could not lie side by side.
template <int WidthBytes, int IsWrite>
__device__ void require_alignment(const void* first_row, const void* second_row) {
  // NOLINTBEGIN(bugprone-branch-clone): a row may be just that wide
  asm volatile("check.aligned %0, %1, %4; check.aligned %2, %3, %4;"
               :
               : "l"(first_row), "n"(WidthBytes < 32 ? WidthBytes : 32), "l"(second_row),
                 "n"(WidthBytes < 16 ? WidthBytes : 16), "n"(IsWrite));
  // NOLINTEND(bugprone-branch-clone)
}

// Calls visit(i, address) for each of this lane's elements of the matrix at `first`.
template <typename Arrangement, bool IsWrite, typename T, typename Visit>
__device__ void visit_elements(T* first, unsigned stride, bool is_row_major, Visit visit) {
  require_whole_warp();
  const bool lines_are_contiguous = is_row_major == Arrangement::lines_are_rows;

  if (lines_are_contiguous) {
    require_alignment<Arrangement::length * sizeof(T), IsWrite>(first, first + stride);
  } else {
    require_alignment<8 * Arrangement::lines * sizeof(T), IsWrite>(first, first + stride);
  }

  const size_t across = lines_are_contiguous ? stride : 1;
  const size_t along = lines_are_contiguous ? 1 : stride;
  const unsigned lane = __nvvm_read_ptx_sreg_laneid();
  T* const own = first + lane / 4 * across + lane % 4 * Arrangement::run * along;
  for_each<Arrangement::count>([&](auto constant) {
    constexpr int i = decltype(constant)::value;
    constexpr int line = 8 * Arrangement::line(i);
    constexpr int place = Arrangement::place(i);
    visit(i, own + line * across + place * along);
  });
}

template <typename Use, int M, int N, int K, typename T, typename Layout>
__device__ void load(fragment<Use, M, N, K, T, Layout>& part, const Stored<T>* first,
                     unsigned stride, bool is_row_major) {
  using Places = Arrangement<Use, M, N, K, T>;
  visit_elements<Places, false>(first, stride, is_row_major,
                                [&](int i, const Stored<T>* address) { part.x[i] = *address; });
  for_each<fragment<Use, M, N, K, T, Layout>::num_elements - Places::count>([&](auto constant) {
    constexpr int i = decltype(constant)::value;
    part.x[Places::count + i] = part.x[i];
  });
}

// A factor, in the type that it is multiplied in. A tf32 keeps only its leading 19 bits.
__device__ inline float widen(__half value) { return __half2float(value); }
__device__ inline float widen(__nv_bfloat16 value) { return __bfloat162float(value); }
__device__ inline float widen(float value) {
  return __uint_as_float(__float_as_uint(value) & 0xFFFFE000U);
}
__device__ inline double widen(double value) { return value; }
__device__ inline int widen(int value) { return value; }

template <typename T, typename Sum>
constexpr bool accumulates =
    std::is_same_v<T, __half>                  ? is_one_of<Sum, __half, float>
    : is_one_of<T, signed char, unsigned char> ? std::is_same_v<Sum, int>
                                               : is_one_of<Sum, float, double>;

// Adds this lane's elements of a * b to `sums`.
template <typename Wide, int M, int N, int K, typename T, typename LayoutA, typename LayoutB>
__device__ void add_products(Wide* sums, const fragment<matrix_a, M, N, K, T, LayoutA>& a,
                             const fragment<matrix_b, M, N, K, T, LayoutB>& b) {
  using Left = Arrangement<matrix_a, M, N, K, T>;
  using Right = Arrangement<matrix_b, M, N, K, T>;
  using Result = Arrangement<accumulator, M, N, K, Wide>;
  require_whole_warp();
  Wide left[Left::count];
  Wide right[Right::count];
  for_each<Left::count>([&](auto i) { left[decltype(i)::value] = widen(a.x[decltype(i)::value]); });
  for_each<Right::count>(
      [&](auto i) { right[decltype(i)::value] = widen(b.x[decltype(i)::value]); });

  const unsigned lane = __nvvm_read_ptx_sreg_laneid();
  for (unsigned t = 0; t < 4; ++t) {
    const unsigned holder_of_rows = lane / 4 * 4 + t;
    const unsigned holders_of_columns[2] = {lane % 4 * 8 + t, lane % 4 * 8 + 4 + t};
    Wide rows[Left::count];
    for_each<Left::count>([&](auto constant) {
      constexpr int i = decltype(constant)::value;
      rows[i] = __shfl_sync(~0U, left[i], holder_of_rows);
    });
    for_each<2 * Right::count>([&](auto constant) {
      constexpr int i = decltype(constant)::value / 2;
      constexpr int side = decltype(constant)::value % 2;
      const Wide in_column = __shfl_sync(~0U, right[i], holders_of_columns[side]);
      for_each<Left::lines>([&](auto row) {
        constexpr int sum = Result::element(decltype(row)::value, 2 * Right::line(i) + side);
        constexpr int in_row = Left::element(decltype(row)::value, Right::turn(i));
        sums[sum] += rows[in_row] * in_column;
      });
    });
  }
}

}  // namespace detail

// Rounds to the nearest tf32, and a tie away from zero.
__device__ inline float __float_to_tf32(float value) {
  const unsigned bits = __float_as_uint(value);
  const bool is_finite = (bits & 0x7F800000U) != 0x7F800000U;
  return is_finite ? __uint_as_float((bits + 0x1000U) & 0xFFFFE000U) : value;
}

template <typename Use, int M, int N, int K, typename T, typename Layout>
__device__ void fill_fragment(fragment<Use, M, N, K, T, Layout>& part,
                              const detail::Stored<T>& value) {
  detail::for_each<fragment<Use, M, N, K, T, Layout>::num_elements>(
      [&](auto i) { part.x[decltype(i)::value] = value; });
}

// `stride` is the distance between two rows, or two columns, in elements.
template <typename Use, int M, int N, int K, typename T, typename Layout>
__device__ void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& part,
                                 const detail::Stored<T>* first, unsigned stride) {
  static_assert(!std::is_same_v<Use, accumulator>,
                "loading an accumulator needs a fourth argument, mem_row_major or mem_col_major");
  detail::load(part, first, stride, std::is_same_v<Layout, row_major>);
}

template <int M, int N, int K, typename T>
__device__ void load_matrix_sync(fragment<accumulator, M, N, K, T>& part,
                                 const detail::Stored<T>* first, unsigned stride, layout_t layout) {
  detail::load(part, first, stride, layout == mem_row_major);
}

template <int M, int N, int K, typename T>
__device__ void store_matrix_sync(detail::Stored<T>* first,
                                  const fragment<accumulator, M, N, K, T>& part, unsigned stride,
                                  layout_t layout) {
  detail::visit_elements<detail::Arrangement<accumulator, M, N, K, T>, true>(
      first, stride, layout == mem_row_major, [&](int i, T* address) { *address = part.x[i]; });
}

// d = a * b + c
template <int M, int N, int K, typename D, typename T, typename LayoutA, typename LayoutB,
          typename C, typename... Saturate>
__device__ void mma_sync(fragment<accumulator, M, N, K, D>& d,
                         const fragment<matrix_a, M, N, K, T, LayoutA>& a,
                         const fragment<matrix_b, M, N, K, T, LayoutB>& b,
                         const fragment<accumulator, M, N, K, C>& c, Saturate... saturate) {
  static_assert(detail::accumulates<T, C> && detail::accumulates<T, D>,
                "these factors cannot be multiplied into an accumulator of this type");
  static_assert(sizeof...(Saturate) <= (std::is_same_v<D, int> ? 1 : 0),
                "only a product of integers takes a fifth argument, which saturates it");
  constexpr int count = M * N / 32;
  decltype(detail::widen(a.x[0])) sums[count];
  detail::for_each<count>([&](auto i) { sums[decltype(i)::value] = 0; });
  detail::add_products(sums, a, b);
  detail::for_each<count>([&](auto constant) {
    constexpr int i = decltype(constant)::value;
    if constexpr (std::is_same_v<D, int>) {
      const long long total = static_cast<long long>(sums[i]) + c.x[i];
      const bool is_clamped =
          (static_cast<bool>(saturate) || ...) && total != static_cast<int>(total);
      d.x[i] = is_clamped ? (total < 0 ? -__INT_MAX__ - 1 : __INT_MAX__) : static_cast<int>(total);
    } else if constexpr (std::is_same_v<C, __half>) {
      d.x[i] = static_cast<D>(sums[i] + __half2float(c.x[i]));
    } else {
      d.x[i] = static_cast<D>(sums[i] + c.x[i]);
    }
  });
}

}  // namespace nvcuda::wmma

#endif
