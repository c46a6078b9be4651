// The operations with two inputs.
#include "views.hpp"

namespace dmem {
namespace detail {
namespace {

// One formula serves all but division, which saves compiling a set of kernels for each.
struct Weighted : OfFloats {
  float a_weight;
  float b_weight;
  float offset;
  bool is_absolute = false;
  bool is_product = false;

  template <typename B, typename Out>
  Weighted for_types() const {
    return *this;
  }

  __device__ float operator()(float a, float b) const {
    const float sum = fmaf(a, a_weight, fmaf(b, b_weight, offset));
    if (is_product) return a * b * a_weight;
    return is_absolute ? fabsf(sum) : sum;
  }
};

template <typename B, typename Out>
struct Quotient : OfFloats {
  float scale;

  __device__ float operator()(float a, float b) const {
    const float above = a * scale;
    if constexpr (is_narrow<B>) {
      // The usual division, without its slow path for zeros and extreme exponents.
      const float inverse = __fdividef(1, b);
      const float estimate = above * inverse;
      if (!is_narrow<Out> && b == 0) return estimate;
      return fmaf(fmaf(-estimate, b, above), inverse, estimate);  // for b = 0, NaN, which becomes 0
    } else {
      return is_narrow<Out> && b == 0 ? 0 : above / b;
    }
  }
};

struct Division {
  float scale;

  template <typename B, typename Out>
  Quotient<B, Out> for_types() const {
    return {{}, scale};
  }
};

template <typename A, typename Action>
void with_same_or_float(const AnyImage& image, Action action) {
  if (image.sample_bytes == sizeof(float)) return action(float{});
  action(A{});
}

template <typename Function>
void map_two(const AnyImage& a, const AnyImage& b, const AnyImage& to, Function function,
             const char* name, cudaStream_t stream) {
  for (const AnyImage* other : {&b, &to}) {
    if (other->sample_bytes != sizeof(float)) require_same_type(a, *other, name);
  }
  with_sample_type(a, [&](auto first) {
    using A = decltype(first);
    with_same_or_float<A>(b, [&](auto second) {
      using B = decltype(second);
      with_same_or_float<A>(to, [&](auto out) {
        using Out = decltype(out);
        map_views(name, stream, stack_as<Out>(to), function.template for_types<B, Out>(),
                  view_as<A>(a), view_as<B>(b));
      });
    });
  });
}

}  // namespace
}  // namespace detail

using detail::map_two;
using detail::Weighted;

void add_weighted(const AnyImage& a, float a_weight, const AnyImage& b, float b_weight,
                  float offset, const AnyImage& to, StreamRef stream) {
  map_two(a, b, to, Weighted{{}, a_weight, b_weight, offset}, "add_weighted", stream);
}

void add(const AnyImage& a, const AnyImage& b, const AnyImage& to, StreamRef stream) {
  map_two(a, b, to, Weighted{{}, 1, 1, 0}, "add", stream);
}

void subtract(const AnyImage& a, const AnyImage& b, const AnyImage& to, StreamRef stream) {
  map_two(a, b, to, Weighted{{}, 1, -1, 0}, "subtract", stream);
}

void absolute_difference(const AnyImage& a, const AnyImage& b, const AnyImage& to,
                         StreamRef stream) {
  map_two(a, b, to, Weighted{{}, 1, -1, 0, true}, "absolute_difference", stream);
}

void multiply(const AnyImage& a, const AnyImage& b, const AnyImage& to, float scale,
              StreamRef stream) {
  map_two(a, b, to, Weighted{{}, scale, 0, 0, false, true}, "multiply", stream);
}

void divide(const AnyImage& a, const AnyImage& b, const AnyImage& to, float scale,
            StreamRef stream) {
  map_two(a, b, to, detail::Division{scale}, "divide", stream);
}

}  // namespace dmem
