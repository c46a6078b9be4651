// CUDA arrays, mipmapped ones, and the copies that name an array.
#include <fmt/core.h>

#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/submit.hpp"
#include "execute/transfer.hpp"
#include "state/textures.hpp"

using namespace cpu_device::detail;

namespace {

Geometry geometry_of(cudaExtent extent, unsigned flags) {
  const bool is_layered = (flags & cudaArrayLayered) != 0;
  require_valid(flags < 2 * cudaArrayTextureGather, "the flags are wrong");
  require_valid(extent.width != 0 && (!is_layered || extent.depth != 0),
                "the width, or the number of layers, is 0");
  if ((flags & cudaArrayCubemap) != 0) {
    require_valid(
        extent.width == extent.height && (is_layered ? extent.depth % 6 == 0 : extent.depth == 6),
        "a cubemap's faces are square, and its depth is 6 for each layer");
    return is_layered ? Geometry::cubes : Geometry::cube;
  }
  if (is_layered) return extent.height == 0 ? Geometry::lines : Geometry::planes;
  if (extent.depth == 0) return extent.height == 0 ? Geometry::line : Geometry::plane;
  require_valid(extent.height != 0,
                "an array that has a depth needs a height, or cudaArrayLayered");
  return Geometry::volume;
}

void require_within_limits(Geometry geometry, cudaExtent extent) {
  const cudaDeviceProp& p = properties();
  const int* limits = geometry == Geometry::volume ? p.maxTexture3D : p.maxTexture2DLayered;
  if (geometry == Geometry::volume && extent.depth > std::size_t(limits[2]))
    limits = p.maxTexture3DAlt;
  if (geometry <= Geometry::plane) limits = p.maxTexture2D;
  require_valid(extent.width <= std::size_t(limits[0]) && extent.height <= std::size_t(limits[1]) &&
                    (extent.depth == 0 || extent.depth <= std::size_t(limits[2])),
                fmt::format("{}x{}x{} texels are too many for {}", extent.width, extent.height,
                            extent.depth, describe_geometry(geometry)));
}

cudaArray_t create_array(const cudaChannelFormatDesc* description, cudaExtent extent,
                         unsigned flags) {
  require_pointer(description, "the format");
  const TexelFormat format = read_format(*description);
  Texels texels{format, geometry_of(extent, flags),    0,
                extent, extent.width * format.bytes(), flags};
  require_within_limits(texels.geometry, extent);
  require_valid((flags & cudaArrayTextureGather) == 0 || texels.geometry == Geometry::plane,
                "cudaArrayTextureGather is only for 2D arrays");
  refuse_if_unsafe_in_capture();
  Allocation& memory =
      allocate(Space::device, texels.pitch_bytes * texels.rows() * texels.slices());
  memory.is_array = true;
  texels.base = memory.base;
  ++counts_of_caller().allocations;
  return const_cast<cudaArray_t>(
      all_arrays().emplace(new_handle<cudaArray_t>(), texels).first->first);
}

void destroy_array(cudaArray_t array) {
  refuse_if_unsafe_in_capture();
  wait_for_device();
  release(*slot_owner(find_array(array).base));
  all_arrays().erase(array);
}

Rows part_of_array(const cudaArray* handle, std::size_t x_bytes, std::size_t y, std::size_t bytes,
                   std::size_t rows) {
  const Texels& array = find_array(handle);
  if (x_bytes + bytes > array.pitch_bytes || y + rows > array.rows()) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("the rectangle does not fit in the array's {} rows of {} bytes",
                              array.rows(), array.pitch_bytes)};
  }
  return {pointer_to(array.row_at(y, 0) + x_bytes), array.pitch_bytes};
}

// An array, and where a copy starts in it.
struct Corner {
  const cudaArray* array;
  std::size_t x_bytes;
  std::size_t y;
};

// Without a height, the bytes run on from row to row.
cudaError_t copy_with_array(const char* function, Corner at, bool to_array, Rows other,
                            std::size_t bytes, std::optional<std::size_t> height,
                            cudaMemcpyKind kind, When when) {
  return serve(function, [&] {
    require_direction(kind, to_array, !to_array);
    const Rows part =
        part_of_array(at.array, at.x_bytes, at.y, height ? bytes : 0, height.value_or(1));
    const Rows& to = to_array ? part : other;
    const Rows& from = to_array ? other : part;
    height ? copy_2d(to, from, bytes, *height, kind, when)
           : copy(to, from, {bytes, 1, 1}, kind, when);
  });
}

cudaChannelFormatDesc description_of(const TexelFormat& format) {
  const auto bits = [&](int component) {
    return component < format.components ? 8 * format.component_bytes : 0;
  };
  return {bits(0), bits(1), bits(2), bits(3), format.kind};
}

}  // namespace

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* desc, size_t width,
                            size_t height, unsigned flags) {
  return serve(__func__, [&] {
    cudaArray_t& result = result_at(array);
    result = create_array(desc, {width, height, 0}, flags);
  });
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* desc,
                              cudaExtent extent, unsigned flags) {
  return serve(__func__, [&] {
    cudaArray_t& result = result_at(array);
    result = create_array(desc, extent, flags);
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmappedArray,
                                     const cudaChannelFormatDesc* desc, cudaExtent extent,
                                     unsigned numLevels, unsigned flags) {
  return serve(__func__, [&] {
    cudaMipmappedArray_t& result = result_at(mipmappedArray);
    const bool is_volume = geometry_of(extent, flags) == Geometry::volume;
    std::vector<cudaArray_t> levels = {create_array(desc, extent, flags)};
    while (levels.size() < numLevels &&
           std::max({extent.width, extent.height, is_volume ? extent.depth : 0}) > 1) {
      for (std::size_t* size :
           {&extent.width, &extent.height, is_volume ? &extent.depth : nullptr}) {
        if (size != nullptr && *size > 1) *size /= 2;
      }
      levels.push_back(create_array(desc, extent, flags));
    }
    all_mipmaps()[result = new_handle<cudaMipmappedArray_t>()] = levels;
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* levelArray,
                                       cudaMipmappedArray_const_t mipmappedArray, unsigned level) {
  return serve(__func__, [&] {
    const auto& levels = find_mipmap(mipmappedArray);
    require_valid(level < levels.size(), fmt::format("the array has {} levels", levels.size()));
    result_at(levelArray) = levels[level];
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* desc, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return serve(__func__, [&] {
    const Texels& texels = find_array(array);
    if (desc != nullptr) *desc = description_of(texels.format);
    if (extent != nullptr) *extent = texels.extent;
    if (flags != nullptr) *flags = texels.flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* desc, cudaArray_const_t array) {
  return serve(__func__, [&] { result_at(desc) = description_of(find_array(array).format); });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return serve(__func__, [&] {
    if (array == nullptr) return;
    for (const auto& [handle, levels] : all_mipmaps()) {
      if (std::count(levels.begin(), levels.end(), array) != 0) return;  // a level is its array's
    }
    destroy_array(array);
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmappedArray) {
  return serve(__func__, [&] {
    if (mipmappedArray == nullptr) return;
    for (cudaArray_t level : find_mipmap(mipmappedArray)) destroy_array(level);
    all_mipmaps().erase(mipmappedArray);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void* src,
                                size_t spitch, size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_with_array(__func__, {dst, wOffset, hOffset}, true, {src, spitch}, width, height,
                         kind, blocking);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t wOffset, size_t hOffset,
                                     const void* src, size_t spitch, size_t width, size_t height,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_with_array(__func__, {dst, wOffset, hOffset}, true, {src, spitch}, width, height,
                         kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void* dst, size_t dpitch, const cudaArray* src, size_t wOffset,
                                  size_t hOffset, size_t width, size_t height,
                                  cudaMemcpyKind kind) {
  return copy_with_array(__func__, {src, wOffset, hOffset}, false, {dst, dpitch}, width, height,
                         kind, blocking);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* dst, size_t dpitch, const cudaArray* src,
                                       size_t wOffset, size_t hOffset, size_t width, size_t height,
                                       cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_with_array(__func__, {src, wOffset, hOffset}, false, {dst, dpitch}, width, height,
                         kind, stream);
}

cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void* src,
                              size_t count, cudaMemcpyKind kind) {
  return copy_with_array(__func__, {dst, wOffset, hOffset}, true, {src, 0}, count, {}, kind,
                         blocking);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t dst, size_t wOffset, size_t hOffset, const void* src,
                                   size_t count, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_with_array(__func__, {dst, wOffset, hOffset}, true, {src, 0}, count, {}, kind,
                         stream);
}

cudaError_t cudaMemcpyFromArray(void* dst, cudaArray_const_t src, size_t wOffset, size_t hOffset,
                                size_t count, cudaMemcpyKind kind) {
  return copy_with_array(__func__, {src, wOffset, hOffset}, false, {dst, 0}, count, {}, kind,
                         blocking);
}

cudaError_t cudaMemcpyFromArrayAsync(void* dst, cudaArray_const_t src, size_t wOffset,
                                     size_t hOffset, size_t count, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return copy_with_array(__func__, {src, wOffset, hOffset}, false, {dst, 0}, count, {}, kind,
                         stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                     cudaArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                     size_t width, size_t height, cudaMemcpyKind kind) {
  return serve(__func__, [&] {
    require_direction(kind, true, true);
    copy_2d(part_of_array(dst, wOffsetDst, hOffsetDst, width, height),
            part_of_array(src, wOffsetSrc, hOffsetSrc, width, height), width, height, kind,
            blocking);
  });
}
