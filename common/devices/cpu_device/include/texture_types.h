// How arrays, textures and surfaces are described.
#pragma once

#include <type_traits>

#include "driver_types.h"

enum cudaChannelFormatKind : int {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone,
};

struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
};

enum cudaResourceType : int {
  cudaResourceTypeArray,
  cudaResourceTypeMipmappedArray,
  cudaResourceTypeLinear,
  cudaResourceTypePitch2D,
};

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      cudaMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
  unsigned flags;
};

enum cudaTextureAddressMode : int {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder,
};
enum cudaTextureFilterMode : int { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode : int { cudaReadModeElementType, cudaReadModeNormalizedFloat };

struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
};

struct cudaResourceViewDesc;
using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;
enum cudaSurfaceBoundaryMode : int {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap,
};

#define cudaArrayDefault 0x00
#define cudaArrayLayered 0x01
#define cudaArraySurfaceLoadStore 0x02
#define cudaArrayCubemap 0x04
#define cudaArrayTextureGather 0x08

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind f) {
  return {x, y, z, w, f};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}

namespace cpu_device::detail {

// The shape of an array, and of the functions that read it. A plural is layered. `linear` is the
// memory that tex1Dfetch reads.
enum class Geometry { line, plane, volume, lines, planes, cube, cubes, linear };

// float for both float and float4.
template <typename T, typename = void>
struct Component {
  using Type = T;
};
template <typename T>
struct Component<T, std::void_t<decltype(T::x)>> {
  using Type = decltype(T::x);
};

}  // namespace cpu_device::detail

// As in CUDA, a type that no texture can hold gets a description that creation then refuses.
template <typename T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  using One = typename cpu_device::detail::Component<T>::Type;
  constexpr int bits = 8 * sizeof(One);
  constexpr int count = 8 * sizeof(T) / bits;
  if (!std::is_arithmetic_v<One> || bits > 32 || count == 3) {
    return {0, 0, 0, 0, cudaChannelFormatKindNone};
  }
  const auto whole =
      std::is_signed_v<One> ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
          std::is_floating_point_v<One> ? cudaChannelFormatKindFloat : whole};
}
