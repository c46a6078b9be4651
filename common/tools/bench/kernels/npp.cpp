#include "npp.hpp"

#include <npp.h>

#include <climits>
#include <tuple>

#include "references.hpp"

namespace bench::npp {
namespace {

NppStreamContext default_stream() {
  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  NppStreamContext context{};
  context.nMultiProcessorCount = card.multiProcessorCount;
  context.nMaxThreadsPerMultiProcessor = card.maxThreadsPerMultiProcessor;
  context.nMaxThreadsPerBlock = card.maxThreadsPerBlock;
  context.nSharedMemPerBlock = card.sharedMemPerBlock;
  context.nCudaDevAttrComputeCapabilityMajor = card.major;
  context.nCudaDevAttrComputeCapabilityMinor = card.minor;
  return context;
}

void check(NppStatus status) {
  if (status < NPP_SUCCESS) throw std::runtime_error("NPP's status is " + std::to_string(status));
}

template <typename Call>
Contender contender(const char* name, Call call) {
  return {"NPP", name, [call, context = default_stream()] { check(call(context)); }};
}

// For a call whose conventions differ from dmem's, so that its output cannot be compared.
template <typename Call>
Contender uncompared(const char* name, Call call) {
  Contender made = contender(name, call);
  made.is_compared = false;
  return made;
}

template <typename Image>
int step(const Image& image) {
  return static_cast<int>(image.pitch);
}

template <typename Image>
NppiSize size_of(const Image& image) {
  return {image.w, image.h};
}

// Releases of NPP differ in whether a buffer's size is an int or a size_t.
template <typename Count>
Count size_type_of(NppStatus (*)(NppiSize, Count*, NppStreamContext)) {
  return 0;
}
template <typename Count>
Count size_type_of(NppStatus (*)(NppiSize, int, Count*, NppStreamContext)) {
  return 0;
}

Image<Npp8u> buffer_of(std::size_t bytes) { return {1 << 16, static_cast<int>(bytes >> 16) + 1}; }

// Calls make(sample, function...) with the functions for the image's type.
template <typename Make, typename... ForTypes>
Contenders by_type(const Samples& image, Make make, ForTypes... functions) {
  const auto of_type = [&](auto sample, auto index) {
    return make(sample, std::get<decltype(index)::value>(functions)...);
  };
  if (image.sample_bytes == 1) return of_type(Npp8u{}, std::integral_constant<int, 0>{});
  if (image.sample_bytes == 2) return of_type(Npp16u{}, std::integral_constant<int, 1>{});
  if (image.sample_bytes == 4) return of_type(Npp32f{}, std::integral_constant<int, 2>{});
  return {};
}

#define FOR_TYPES(name, layout) \
  std::make_tuple(name##_8u_##layout##_Ctx, name##_16u_##layout##_Ctx, name##_32f_##layout##_Ctx)

}  // namespace

bool is_installed() { return true; }

Contenders swap(const Samples& from, const Samples& to, int ch) {
  if (ch != 3) return {};
  const auto make = [&](auto sample, auto function) -> Contenders {
    using T = decltype(sample);
    return {contender("nppiSwapChannels", [=](const NppStreamContext& context) {
      const int order[] = {2, 1, 0};
      return function(from.as<T>(), step(from), to.as<T>(), step(to), {to.w / 3, to.h}, order,
                      context);
    })};
  };
  return by_type(from, make, FOR_TYPES(nppiSwapChannels, C3R));
}

Contenders to_planar(const Samples& from, const Samples& to) {
  if (to.ch != 3) return {};
  const auto make = [&](auto sample, auto function) -> Contenders {
    using T = decltype(sample);
    return {contender("nppiCopy_C3P3R", [=](const NppStreamContext& context) {
      T* planes[3];
      for (int c = 0; c < 3; ++c) planes[c] = reinterpret_cast<T*>(to.row(0, c));
      return function(from.as<T>(), step(from), planes, step(to), size_of(to), context);
    })};
  };
  return by_type(from, make, FOR_TYPES(nppiCopy, C3P3R));
}

Contenders to_interleaved(const Samples& from, const Samples& to) {
  if (from.ch != 3) return {};
  const auto make = [&](auto sample, auto function) -> Contenders {
    using T = decltype(sample);
    return {contender("nppiCopy_P3C3R", [=](const NppStreamContext& context) {
      const T* planes[3];
      for (int c = 0; c < 3; ++c) planes[c] = reinterpret_cast<T*>(from.row(0, c));
      return function(planes, step(from), to.as<T>(), step(to), size_of(from), context);
    })};
  };
  return by_type(from, make, FOR_TYPES(nppiCopy, P3C3R));
}

Contenders transpose(const Samples& from, const Samples& to) {
  const auto make = [&](auto sample, auto function) -> Contenders {
    using T = decltype(sample);
    return {contender("nppiTranspose", [=](const NppStreamContext& context) {
      return function(from.as<T>(), step(from), to.as<T>(), step(to), size_of(from), context);
    })};
  };
  return by_type(from, make, FOR_TYPES(nppiTranspose, C1R));
}

Contenders histogram(const Bytes& image, unsigned* counts) {
  constexpr int levels = 257;
  auto bytes = size_type_of(nppiHistogramEvenGetBufferSize_8u_C1R_Ctx);
  check(
      nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(size_of(image), levels, &bytes, default_stream()));
  return {contender("nppiHistogramEven",
                    [=, scratch = buffer_of(bytes)](const NppStreamContext& context) {
                      return nppiHistogramEven_8u_C1R_Ctx(image.ptr, step(image), size_of(image),
                                                          reinterpret_cast<Npp32s*>(counts), levels,
                                                          0, 256, scratch.ptr, context);
                    })};
}

// It does less than dmem, since it finds no minimum and no maximum.
Contenders statistics(const Samples& image) {
  const auto make = [&](auto sample, auto function, auto buffer_size) -> Contenders {
    using T = decltype(sample);
    auto bytes = size_type_of(buffer_size);
    check(buffer_size(size_of(image), &bytes, default_stream()));
    const Image<Npp8u> scratch = buffer_of(bytes);
    const Image<double> results(2, 1);
    return {uncompared("nppiMean_StdDev", [=](const NppStreamContext& context) {
      return function(image.as<T>(), step(image), size_of(image), scratch.ptr, results.ptr,
                      results.ptr + 1, context);
    })};
  };
  return by_type(image, make, FOR_TYPES(nppiMean_StdDev, C1R),
                 FOR_TYPES(nppiMeanStdDevGetBufferHostSize, C1R));
}

Contenders gaussian(const Samples& from, const Samples& to, int radius) {
  const Image<float> weights = reference::gaussian_weights(radius);
  const NppiSize size = size_of(from);
  const auto make = [&](auto sample, auto fixed, auto advanced) {
    using T = decltype(sample);
    Contenders ways;
    if (radius <= 8) {  // its time grows with the square of the radius
      ways.push_back(
          uncompared("nppiFilterGaussAdvancedBorder", [=](const NppStreamContext& context) {
            return advanced(from.as<T>(), step(from), size, {0, 0}, to.as<T>(), step(to), size,
                            weights.w, weights.ptr, NPP_BORDER_REPLICATE, context);
          }));
    }
    if (radius == 4) {
      ways.push_back(uncompared("nppiFilterGaussBorder", [=](const NppStreamContext& context) {
        return fixed(from.as<T>(), step(from), size, {0, 0}, to.as<T>(), step(to), size,
                     NPP_MASK_SIZE_9_X_9, NPP_BORDER_REPLICATE, context);
      }));
    }
    for (Contender& way : ways) way.is_compared = from.is_real;  // it rounds integers otherwise
    return ways;
  };
  Contenders ways = by_type(from, make, FOR_TYPES(nppiFilterGaussBorder, C1R),
                            FOR_TYPES(nppiFilterGaussAdvancedBorder, C1R));
  if (!from.is_real) return ways;
  const Image<float> between(from.w, from.h);
  ways.push_back(contender("nppiFilterRow, ColumnBorder", [=](const NppStreamContext& context) {
    check(nppiFilterRowBorder_32f_C1R_Ctx(from.as<float>(), step(from), size, {0, 0}, between.ptr,
                                          step(between), size, weights.ptr, weights.w, radius,
                                          NPP_BORDER_REPLICATE, context));
    return nppiFilterColumnBorder_32f_C1R_Ctx(between.ptr, step(between), size, {0, 0},
                                              to.as<float>(), step(to), size, weights.ptr,
                                              weights.w, radius, NPP_BORDER_REPLICATE, context);
  }));
  return ways;
}

// It has no border, so it leaves out the pixels near the edge.
Contenders median(const Samples& from, const Samples& to, int side) {
  const NppiSize inner{from.w - side + 1, from.h - side + 1};
  if (inner.width < 1 || inner.height < 1) return {};
  const auto make = [&](auto sample, auto function, auto buffer_size) -> Contenders {
    using T = decltype(sample);
    Npp32u bytes = 0;
    check(buffer_size(inner, {side, side}, &bytes, default_stream()));
    return {uncompared("nppiFilterMedian",
                       [=, scratch = buffer_of(bytes)](const NppStreamContext& context) {
                         const T* first = reinterpret_cast<const T*>(from.row(side / 2)) + side / 2;
                         return function(first, step(from), to.as<T>(), step(to), inner,
                                         {side, side}, {side / 2, side / 2}, scratch.ptr, context);
                       })};
  };
  return by_type(from, make, FOR_TYPES(nppiFilterMedian, C1R),
                 FOR_TYPES(nppiFilterMedianGetBufferSize, C1R));
}

Contenders erode(const Samples& from, const Samples& to, int side) {
  const NppiSize size = size_of(from);
  const auto make = [&](auto sample, auto minimum, auto of_3x3) {
    using T = decltype(sample);
    const Image<T> between(from.w, from.h);
    Contenders ways = {
        contender("nppiFilterMinBorder, twice", [=](const NppStreamContext& context) {
          check(minimum(from.as<T>(), step(from), size, {0, 0}, between.ptr, step(between), size,
                        {side, 1}, {side / 2, 0}, NPP_BORDER_REPLICATE, context));
          return minimum(between.ptr, step(between), size, {0, 0}, to.as<T>(), step(to), size,
                         {1, side}, {0, side / 2}, NPP_BORDER_REPLICATE, context);
        })};
    if (side != 3) return ways;
    ways.push_back(contender("nppiErode3x3Border", [=](const NppStreamContext& context) {
      return of_3x3(from.as<T>(), step(from), size, {0, 0}, to.as<T>(), step(to), size,
                    NPP_BORDER_REPLICATE, context);
    }));
    return ways;
  };
  return by_type(from, make, FOR_TYPES(nppiFilterMinBorder, C1R),
                 FOR_TYPES(nppiErode3x3Border, C1R));
}

Contenders resize(const Samples& from, const Samples& to, const std::string& how) {
  const int mode = how == "nearest"  ? NPPI_INTER_NN
                   : how == "linear" ? NPPI_INTER_LINEAR
                   : how == "cubic"  ? NPPI_INTER_CUBIC
                                     : NPPI_INTER_SUPER;
  const auto make = [&](auto sample, auto function) -> Contenders {
    using T = decltype(sample);
    return {uncompared("nppiResize", [=](const NppStreamContext& context) {
      return function(from.as<T>(), step(from), size_of(from), {0, 0, from.w, from.h}, to.as<T>(),
                      step(to), size_of(to), {0, 0, to.w, to.h}, mode, context);
    })};
  };
  return by_type(from, make, FOR_TYPES(nppiResize, C1R));
}

// It does not write the pixels that come from outside the image.
Contenders warp(const Samples& from, const Samples& to, const double (&forward)[3][3]) {
  const auto& m = forward;
  const std::array<double, 6> a{m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2]};
  const auto make = [&](auto sample, auto function) -> Contenders {
    using T = decltype(sample);
    return {uncompared("nppiWarpAffine", [=](const NppStreamContext& context) {
      const double rows[2][3] = {{a[0], a[1], a[2]}, {a[3], a[4], a[5]}};
      return function(from.as<T>(), size_of(from), step(from), {0, 0, from.w, from.h}, to.as<T>(),
                      step(to), {0, 0, to.w, to.h}, rows, NPPI_INTER_LINEAR, context);
    })};
  };
  return by_type(from, make, FOR_TYPES(nppiWarpAffine, C1R));
}

// It labels the background too, and is spared the second call that would close the gaps between its
// numbers. It wants rows without padding, and counts its buffer's bytes in an int.
Contenders label(const Bytes& mask) {
  const Image<Npp32u> labels(mask.w, mask.h);
  if (labels.pitch != labels.row_bytes() || labels.bytes() > INT_MAX / 4) return {};
  int bytes = 0;
  check(nppiLabelMarkersUFGetBufferSize_32u_C1R(size_of(mask), &bytes));
  return {uncompared(
      "nppiLabelMarkersUF", [=, scratch = buffer_of(bytes)](const NppStreamContext& context) {
        return nppiLabelMarkersUF_8u32u_C1R_Ctx(mask.ptr, step(mask), labels.ptr, step(labels),
                                                size_of(mask), nppiNormL1, scratch.ptr, context);
      })};
}

Contenders distance(const Bytes& mask, const Floats& distances) {
  if (std::min(mask.w, mask.h) < 64 || std::max(mask.w, mask.h) > 8192) return {};
  std::size_t bytes = 0;
  check(nppiDistanceTransformPBAGetBufferSize(size_of(mask), &bytes));
  return {uncompared("nppiDistanceTransformPBA",
                     [=, scratch = buffer_of(bytes)](const NppStreamContext& context) {
                       return nppiDistanceTransformPBA_8u32f_C1R_Ctx(
                           mask.ptr, step(mask), 0, 0, nullptr, 0, nullptr, 0, nullptr, 0,
                           distances.ptr, step(distances), size_of(mask), scratch.ptr, context);
                     })};
}

}  // namespace bench::npp
