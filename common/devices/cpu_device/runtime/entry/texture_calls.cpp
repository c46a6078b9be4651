// Creating and destroying texture objects.
#include <fmt/core.h>

#include "entry/serve.hpp"
#include "core/findings.hpp"
#include "core/properties.hpp"
#include "state/textures.hpp"

namespace cpu_device::detail {
namespace {

std::uintptr_t texture_base(const void* pointer) {
  const auto base = reinterpret_cast<std::uintptr_t>(pointer);
  require_pointer(pointer, "devPtr");
  require_valid(base % properties().textureAlignment == 0,
                "devPtr is not a multiple of 512, as a texture's must be");
  return base;
}

// Like the real runtime, this accepts a host pointer and rows wider than the pitch. Reads find out.
TexelRows rows_of_resource(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeArray) {
    if (resource.res.array.array == nullptr) {
      throw Refusal{cudaErrorInvalidResourceHandle, "the array is null"};
    }
    return find_array(resource.res.array.array);
  }
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& linear = resource.res.linear;
    const TexelFormat format = read_format(linear.desc);
    return {format, texture_base(linear.devPtr), linear.sizeInBytes / format.bytes(), 0, 0};
  }
  require_valid(resource.resType == cudaResourceTypePitch2D, "resType is not set");
  const auto& image = resource.res.pitch2D;
  const TexelFormat format = read_format(image.desc);
  const int* limits = properties().maxTexture2DLinear;
  require_valid(image.width <= std::size_t(limits[0]) && image.height <= std::size_t(limits[1]),
                fmt::format("it is {}x{} texels, and may be at most {}x{}", image.width,
                            image.height, limits[0], limits[1]));
  require_valid(image.pitchInBytes % properties().texturePitchAlignment == 0 &&
                    image.pitchInBytes <= std::size_t(limits[2]),
                fmt::format("the pitch, {}, must be a multiple of 32 and at most {}",
                            image.pitchInBytes, limits[2]));
  return {format, texture_base(image.devPtr), image.width, image.height, image.pitchInBytes};
}

void require_readable(const TexelFormat& format, const cudaTextureDesc& reading) {
  if (format.kind == cudaChannelFormatKindFloat) {
    if (reading.readMode == cudaReadModeElementType || format.component_bytes == 2) return;
    throw Refusal{cudaErrorInvalidNormSetting, "floats cannot be read as normalized floats"};
  }
  if (reading.readMode == cudaReadModeNormalizedFloat && format.component_bytes == 4) {
    throw Refusal{cudaErrorInvalidNormSetting, "only 8 and 16-bit integers can be normalized"};
  }
  if (reading.readMode == cudaReadModeElementType && reading.filterMode == cudaFilterModeLinear) {
    throw Refusal{cudaErrorInvalidFilterSetting,
                  "linear filtering of integers needs cudaReadModeNormalizedFloat"};
  }
}

}  // namespace

TexelFormat read_format(const cudaChannelFormatDesc& description) {
  const auto [x, y, z, w, kind] = description;
  const bool is_uniform = (y == 0 && z == 0 && w == 0) || (y == x && z == w && (z == 0 || z == x));
  const bool is_float = kind == cudaChannelFormatKindFloat;
  if (!is_uniform || kind < 0 || kind > cudaChannelFormatKindFloat ||
      !(x == 32 || x == 16 || (x == 8 && !is_float))) {
    throw Refusal{
        cudaErrorInvalidChannelDescriptor,
        "a texel is 1, 2 or 4 equal components of 8, 16 or 32 bits; never 3, and no double"};
  }
  return {kind, (x + y + z + w) / x, x / 8};
}

}  // namespace cpu_device::detail

using namespace cpu_device::detail;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* pTexObject,
                                    const cudaResourceDesc* pResDesc,
                                    const cudaTextureDesc* pTexDesc,
                                    const cudaResourceViewDesc* /*pResViewDesc*/) {
  return serve(__func__, [&] {
    require_pointer(pTexObject, "the address to store the texture at");
    require_pointer(pResDesc, "the resource's description");
    require_pointer(pTexDesc, "the texture's description");
    const TexelRows rows = rows_of_resource(*pResDesc);
    require_readable(rows.format, *pTexDesc);
    *pTexObject = new_handle<cudaTextureObject_t>();
    all_textures()[*pTexObject] = {rows, *pTexDesc, {current_call()}};
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texObject) {
  return serve(__func__, [&] {
    if (texObject != 0 && all_textures().erase(texObject) == 0) refuse_dead_handle("texture");
  });
}
