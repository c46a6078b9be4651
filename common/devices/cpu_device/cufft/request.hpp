// What a planning call asks for, and whether cuFFT would agree to it.
#pragma once

#include <cufft.h>

#include <string>
#include <vector>

#include "transform.hpp"

namespace cpu_device::detail {

// Thrown inside an entry point of cuFFT to make it return `result`.
struct FftRefusal {
  cufftResult result;
  std::string reason;
};

inline std::size_t element_bytes(cudaDataType type) {
  return part_bytes(type) * (is_complex(type) ? 2 : 1);
}

struct FftTypes {
  cudaDataType input;
  cudaDataType output;
};
FftTypes types_of(cufftType type);
FftTypes types_of(cudaDataType input, cudaDataType output, cudaDataType execution);

// A Transform with only n, batch and the layouts filled in.
using Request = Transform;

// Both refuse what cuFFT refuses. They throw std::invalid_argument for a layout that is too large,
// or has a negative embed.
Request checked(Request request);
Request basic_request(std::vector<long long> n, FftTypes types, long long batch);

// The bytes of one complex copy of the data.
std::size_t complex_bytes_of(const Request& request);

// What is left of a size when all prime factors up to `limit` are divided out.
long long rough_part_of(long long size, int limit);

// Room for one such copy, or for five if a size has a large prime factor. Real cuFFT often needs
// less, or none. It need not ask the same for both directions of a real transform, so here R2C asks
// for a little more at even sizes, and C2R at odd ones.
std::size_t work_bytes_of(const Request& request);

}  // namespace cpu_device::detail
