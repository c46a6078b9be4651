// The operations with one input.
#include "views.hpp"

namespace dmem {
namespace detail {
namespace {

template <typename Out>
struct Scaled : OfFloats {
  float scale;
  float offset;

  __device__ float operator()(float sample) const { return fmaf(sample, scale, offset); }
};

template <typename Out>
struct Thresholded : OfFloats {
  float level;
  float high;

  __device__ Out operator()(float sample) const {
    const Out above = saturate<Out>(high);  // before the choice, so that a thread does it once
    return sample > level ? above : Out{0};
  }
};

template <template <typename> class Function>
void map_one(const AnyImage& from, const AnyImage& to, float first, float second, const char* name,
             cudaStream_t stream) {
  with_sample_type(from, [&](auto in) {
    using In = decltype(in);
    with_sample_type(to, [&](auto out) {
      using Out = decltype(out);
      map_views(name, stream, stack_as<Out>(to), Function<Out>{{}, first, second},
                view_as<In>(from));
    });
  });
}

}  // namespace

void require_mappable(const Planes& from, const Planes& to, int channels, const char* function) {
  require_usable(from, function);
  const auto [w, h, planes] = from.shape;
  if (w != to.shape.w || h != to.shape.h ||
      (planes != to.shape.ch && planes != channels && planes != 1)) {
    throw std::invalid_argument(std::string(function) + ": an input is " + from.shape.text() +
                                ", and the output " + to.shape.text());
  }
  require_same_or_apart(from, to, function);
}

}  // namespace detail

void convert(const AnyImage& from, const AnyImage& to, float scale, float offset,
             StreamRef stream) {
  detail::map_one<detail::Scaled>(from, to, scale, offset, "convert", stream);
}

void threshold(const AnyImage& from, const AnyImage& to, float level, float high,
               StreamRef stream) {
  detail::map_one<detail::Thresholded>(from, to, level, high, "threshold", stream);
}

}  // namespace dmem
