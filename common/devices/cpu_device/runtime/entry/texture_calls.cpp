// Creating and destroying texture and surface objects.
#include <fmt/core.h>

#include "checks/early_release.hpp"
#include "core/findings.hpp"
#include "core/properties.hpp"
#include "entry/serve.hpp"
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
Texels texels_of_resource(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeArray) return find_array(resource.res.array.array);
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& linear = resource.res.linear;
    const TexelFormat format = read_format(linear.desc);
    const std::size_t width = linear.sizeInBytes / format.bytes();
    const std::size_t most = device_attribute(cudaDevAttrMaxTexture1DLinearWidth);
    require_valid(width <= most,
                  fmt::format("it is {} texels, and may be at most {}", width, most));
    return {format, Geometry::linear, texture_base(linear.devPtr), {width, 0, 0}, 0};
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
  return {format,
          Geometry::plane,
          texture_base(image.devPtr),
          {image.width, image.height, 0},
          image.pitchInBytes};
}

std::vector<Texels> levels_of_resource(const cudaResourceDesc& resource) {
  if (resource.resType != cudaResourceTypeMipmappedArray) return {texels_of_resource(resource)};
  std::vector<Texels> levels;
  for (cudaArray_t level : find_mipmap(resource.res.mipmap.mipmap))
    levels.push_back(find_array(level));
  return levels;
}

const Texture& find_texture(cudaTextureObject_t handle) {
  if (all_textures().count(handle) == 0) refuse_dead_handle("texture");
  return all_textures().at(handle);
}

void require_readable(const TexelFormat& format, const cudaTextureDesc& reading) {
  for (const cudaTextureAddressMode mode : reading.addressMode) {
    require_valid(mode >= 0 && mode <= cudaAddressModeBorder,
                  "there is no such address mode; start from cudaTextureDesc d{};");
  }
  if (reading.seamlessCubemap != 0)
    refuse_program("the CPU device does not support seamlessCubemap; use a GPU");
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
    const std::vector<Texels> levels = levels_of_resource(*pResDesc);
    require_readable(levels[0].format, *pTexDesc);
    *pTexObject = new_handle<cudaTextureObject_t>();
    all_textures()[*pTexObject] = {levels, *pResDesc, *pTexDesc, {current_call()}};
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texObject) {
  return serve(__func__, [&] {
    if (texObject != 0 && all_textures().erase(texObject) == 0) refuse_dead_handle("texture");
    check_object_release(texObject, "texture");
  });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* pResDesc,
                                             cudaTextureObject_t texObject) {
  return serve(__func__, [&] { result_at(pResDesc) = find_texture(texObject).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* pTexDesc,
                                            cudaTextureObject_t texObject) {
  return serve(__func__, [&] { result_at(pTexDesc) = find_texture(texObject).reading; });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* pSurfObject,
                                    const cudaResourceDesc* pResDesc) {
  return serve(__func__, [&] {
    require_pointer(pResDesc, "the resource's description");
    if (pResDesc->resType == cudaResourceTypeLinear) read_format(pResDesc->res.linear.desc);
    require_valid(pResDesc->resType == cudaResourceTypeArray, "a surface can only be on an array");
    const Texels& array = find_array(pResDesc->res.array.array);
    all_surfaces()[result_at(pSurfObject) = new_handle<cudaSurfaceObject_t>()] = {array,
                                                                                  {current_call()}};
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surfObject) {
  return serve(__func__, [&] {
    if (surfObject != 0 && all_surfaces().erase(surfObject) == 0) refuse_dead_handle("surface");
    check_object_release(surfObject, "surface");
  });
}
