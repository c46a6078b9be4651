// How a texture is described.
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
  cudaResourceTypeArray = 0,
  cudaResourceTypeLinear = 2,
  cudaResourceTypePitch2D = 3,
};

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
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
  float borderColor[4];
  int normalizedCoords;
};

struct cudaResourceViewDesc;
using cudaTextureObject_t = unsigned long long;
#define cudaArrayDefault 0x00

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind f) {
  return {x, y, z, w, f};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}

namespace cpu_device::detail {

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
