// What a planning call asks for, and whether cuFFT would agree to it.
#pragma once

#include <cufft.h>

#include <cpu_device/inspect.hpp>
#include <fft_layout/layout.hpp>
#include <string>
#include <vector>

namespace cpu_device::detail {

// Thrown inside an entry point of cuFFT to make it return `result`.
struct FftRefusal {
  cufftResult result;
  std::string reason;
};

inline bool is_complex(cudaDataType type) {
  return type == CUDA_C_16F || type == CUDA_C_16BF || type == CUDA_C_32F || type == CUDA_C_64F;
}

// Of a real number, or of half a complex one. 0 for a type that cuFFT does not take.
std::size_t part_bytes(cudaDataType type);
inline std::size_t element_bytes(cudaDataType type) {
  return part_bytes(type) * (is_complex(type) ? 2 : 1);
}

struct FftTypes {
  cudaDataType input;
  cudaDataType output;
};
FftTypes types_of(cufftType type);
FftTypes types_of(cudaDataType input, cudaDataType output, cudaDataType execution);

// "R2C", or "16-bit C2C".
std::string name_of(FftTypes types);

// A Transform with only n, batch and the layouts filled in.
using Request = Transform;

// Both refuse what cuFFT refuses.
Request basic_request(std::vector<long long> n, FftTypes types, long long batch);

template <typename Int>
struct SideArguments {
  const Int* embed;
  Int stride;
  Int distance;
};
template <typename Int>
Request many_request(int rank, const Int* n, SideArguments<Int> input, SideArguments<Int> output,
                     FftTypes types, Int batch);

// Its type is in single precision whatever that of the request, so go by elements, not bytes.
fft_layout::Layout layout_of(const Request& request);

// Room for one complex copy of the data. Real cuFFT often needs less, or none.
std::size_t work_bytes_of(const Request& request);

}  // namespace cpu_device::detail
