#include "npp.hpp"

#include <npp.h>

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

template <typename T>
int step(const dmem::D_data<T>& image) {
  return static_cast<int>(image.pitch);
}

// Releases of NPP differ in whether a buffer's size is an int or a size_t.
template <typename Count>
Count size_type_of(NppStatus (*)(NppiSize, int, Count*, NppStreamContext)) {
  return 0;
}

}  // namespace

Contenders swap(const Bytes& from, const Bytes& to) {
  return {contender("nppiSwapChannels", [=](const NppStreamContext& context) {
    const int order[] = {2, 1, 0};
    return nppiSwapChannels_8u_C3R_Ctx(from.ptr, step(from), to.ptr, step(to), {to.w / 3, to.h},
                                       order, context);
  })};
}

Contenders to_planar(const Bytes& from, const Bytes& to) {
  return {contender("nppiCopy_8u_C3P3R", [=](const NppStreamContext& context) {
    Npp8u* const planes[] = {to.row(0, 0), to.row(0, 1), to.row(0, 2)};
    return nppiCopy_8u_C3P3R_Ctx(from.ptr, step(from), planes, step(to), {to.w, to.h}, context);
  })};
}

Contenders to_interleaved(const Bytes& from, const Bytes& to) {
  return {contender("nppiCopy_8u_P3C3R", [=](const NppStreamContext& context) {
    const Npp8u* const planes[] = {from.row(0, 0), from.row(0, 1), from.row(0, 2)};
    return nppiCopy_8u_P3C3R_Ctx(planes, step(from), to.ptr, step(to), {from.w, from.h}, context);
  })};
}

Contenders transpose(const Floats& from, const Floats& to) {
  return {contender("nppiTranspose", [=](const NppStreamContext& context) {
    return nppiTranspose_32f_C1R_Ctx(from.ptr, step(from), to.ptr, step(to), {from.w, from.h},
                                     context);
  })};
}

Contenders gaussian(const Floats& from, const Floats& to) {
  const NppiSize size{from.w, from.h};
  const Image<float> weights = reference::gaussian_weights();
  const Image<float> between(from.w, from.h);
  return {contender("nppiFilterGaussBorder",
                    [=](const NppStreamContext& context) {
                      return nppiFilterGaussBorder_32f_C1R_Ctx(
                          from.ptr, step(from), size, {0, 0}, to.ptr, step(to), size,
                          NPP_MASK_SIZE_9_X_9, NPP_BORDER_REPLICATE, context);
                    }),
          contender("nppiFilterGaussAdvancedBorder",
                    [=](const NppStreamContext& context) {
                      return nppiFilterGaussAdvancedBorder_32f_C1R_Ctx(
                          from.ptr, step(from), size, {0, 0}, to.ptr, step(to), size, weights.w,
                          weights.ptr, NPP_BORDER_REPLICATE, context);
                    }),
          contender("nppiFilterRow, ColumnBorder", [=](const NppStreamContext& context) {
            check(nppiFilterRowBorder_32f_C1R_Ctx(from.ptr, step(from), size, {0, 0}, between.ptr,
                                                  step(between), size, weights.ptr, weights.w,
                                                  weights.w / 2, NPP_BORDER_REPLICATE, context));
            return nppiFilterColumnBorder_32f_C1R_Ctx(
                between.ptr, step(between), size, {0, 0}, to.ptr, step(to), size, weights.ptr,
                weights.w, weights.w / 2, NPP_BORDER_REPLICATE, context);
          })};
}

Contenders histogram(const Bytes& image, const Counts& counts) {
  constexpr int levels = 257;
  const NppiSize size{image.w, image.h};
  auto scratch_bytes = size_type_of(nppiHistogramEvenGetBufferSize_8u_C1R_Ctx);
  check(nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(size, levels, &scratch_bytes, default_stream()));
  const Image<Npp8u> scratch(static_cast<int>(scratch_bytes) + 1, 1);
  return {contender("nppiHistogramEven", [=](const NppStreamContext& context) {
    return nppiHistogramEven_8u_C1R_Ctx(image.ptr, step(image), size,
                                        reinterpret_cast<Npp32s*>(counts.ptr), levels, 0, 256,
                                        scratch.ptr, context);
  })};
}

}  // namespace bench::npp
