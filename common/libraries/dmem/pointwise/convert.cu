// The operations with one input.
#include "views.hpp"

namespace dmem {
namespace detail {
namespace {

struct Scaled {
  float scale;
  float offset;

  template <typename T>
  __device__ float operator()(T sample) const {
    return fmaf(to_float(sample), scale, offset);
  }
};

struct Thresholded {
  float level;
  float high;

  template <typename T>
  __device__ float operator()(T sample) const {
    return to_float(sample) > level ? high : 0.0f;
  }
};

template <typename Function>
void map_one(const AnyImage& from, const AnyImage& to, Function function, const char* name,
             cudaStream_t stream) {
  with_sample_type(from, [&](auto in) {
    using In = decltype(in);
    with_sample_type(to, [&](auto out) {
      map_views(name, stream, stack_as<decltype(out)>(to), function, view_as<In>(from));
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
  detail::map_one(from, to, detail::Scaled{scale, offset}, "convert", stream);
}

void threshold(const AnyImage& from, const AnyImage& to, float level, float high,
               StreamRef stream) {
  detail::map_one(from, to, detail::Thresholded{level, high}, "threshold", stream);
}

}  // namespace dmem
