// The one texture that covers all of an image's channels.
#include <dmem/cuda_check.hpp>
#include <dmem/detail/rows.hpp>

namespace dmem::detail {
namespace {

std::size_t limit_of_device(cudaDeviceAttr attribute) {
  int device = 0;
  int limit = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&limit, attribute, device));
  return limit;
}

bool holds_integers(const cudaChannelFormatDesc& format) {
  return format.f != cudaChannelFormatKindFloat;
}

}  // namespace

std::string texture_obstacle(const Planes& planes, const cudaChannelFormatDesc& format,
                             cudaTextureFilterMode filter) {
  if (format.f == cudaChannelFormatKindNone)
    return "no texture holds this type, such as double precision";
  if (filter == cudaFilterModeLinear && holds_integers(format) && format.x == 32) {
    return "the hardware cannot filter 32-bit integers";
  }
  const std::size_t most_rows = limit_of_device(cudaDevAttrMaxTexture2DLinearHeight);
  if (planes.shape.rows() > most_rows) {
    return "the channels of " + planes.shape.text() + " stack up to " +
           std::to_string(planes.shape.rows()) + " rows, and a texture may have " +
           std::to_string(most_rows);
  }
  if (static_cast<std::size_t>(planes.shape.w) >
          limit_of_device(cudaDevAttrMaxTexture2DLinearWidth) ||
      planes.pitch_bytes > limit_of_device(cudaDevAttrMaxTexture2DLinearPitch)) {
    return planes.shape.text() + " is wider than a texture may be";
  }
  return "";
}

cudaTextureObject_t create_texture(const Planes& planes, const cudaChannelFormatDesc& format,
                                   cudaTextureFilterMode filter) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = planes.ptr;
  resource.res.pitch2D.desc = format;
  resource.res.pitch2D.width = planes.shape.w;
  resource.res.pitch2D.height = planes.shape.rows();
  resource.res.pitch2D.pitchInBytes = planes.pitch_bytes;

  cudaTextureDesc reading{};
  reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
  reading.filterMode = filter;
  const bool must_normalize = filter == cudaFilterModeLinear && holds_integers(format);
  reading.readMode = must_normalize ? cudaReadModeNormalizedFloat : cudaReadModeElementType;

  cudaTextureObject_t texture = 0;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &reading, nullptr));
  return texture;
}

}  // namespace dmem::detail
