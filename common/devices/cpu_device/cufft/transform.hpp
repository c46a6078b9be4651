// The types and the layout of a Transform. The harness uses this too, and links no cuFFT.
#pragma once

#include <cpu_device/inspect.hpp>
#include <fft_layout/layout.hpp>

namespace cpu_device::detail {

inline bool is_complex(cudaDataType type) {
  return type == CUDA_C_16F || type == CUDA_C_16BF || type == CUDA_C_32F || type == CUDA_C_64F;
}

// Of a real number, or of half a complex one. 0 for a type that cuFFT does not take.
inline std::size_t part_bytes(cudaDataType type) {
  if (type == CUDA_R_64F || type == CUDA_C_64F) return 8;
  if (type == CUDA_R_32F || type == CUDA_C_32F) return 4;
  return is_complex(type) || type == CUDA_R_16F || type == CUDA_R_16BF ? 2 : 0;
}

// A Layout has no 16-bit types, and gives those in single precision. So go by elements, not bytes.
inline fft_layout::Layout layout_of(const Transform& transform) {
  using fft_layout::Type;
  const FftSide& in = transform.input;
  const FftSide& out = transform.output;
  const bool is_double = part_bytes(in.type) == 8;
  Type type = is_double ? Type::z2z : Type::c2c;
  if (!is_complex(in.type)) type = is_double ? Type::d2z : Type::r2c;
  if (!is_complex(out.type)) type = is_double ? Type::z2d : Type::c2r;
  const fft_layout::Spacing input{in.embed, in.stride, in.distance};
  const fft_layout::Spacing output{out.embed, out.stride, out.distance};
  return {transform.n, input, output, type, transform.batch, in.pointer == out.pointer};
}

}  // namespace cpu_device::detail
