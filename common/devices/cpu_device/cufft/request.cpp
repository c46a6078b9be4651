#include "request.hpp"

#include <fmt/core.h>

#include "core/findings.hpp"

namespace cpu_device::detail {

FftTypes types_of(cufftType type) {
  if (type == CUFFT_C2C) return {CUDA_C_32F, CUDA_C_32F};
  if (type == CUFFT_R2C) return {CUDA_R_32F, CUDA_C_32F};
  if (type == CUFFT_C2R) return {CUDA_C_32F, CUDA_R_32F};
  if (type == CUFFT_Z2Z) return {CUDA_C_64F, CUDA_C_64F};
  if (type == CUFFT_D2Z) return {CUDA_R_64F, CUDA_C_64F};
  if (type == CUFFT_Z2D) return {CUDA_C_64F, CUDA_R_64F};
  throw FftRefusal{
      CUFFT_INVALID_TYPE,
      fmt::format("{} is not a cufftType; are the arguments in order?", static_cast<int>(type))};
}

FftTypes types_of(cudaDataType input, cudaDataType output, cudaDataType execution) {
  const auto as_complex = [](cudaDataType type) {
    if (is_complex(type)) return type;
    return type == CUDA_R_16BF ? CUDA_C_16BF : static_cast<cudaDataType>(type + CUDA_C_32F);
  };
  const bool agree = part_bytes(input) != 0 && part_bytes(output) != 0 &&
                     as_complex(input) == as_complex(execution) &&
                     as_complex(output) == as_complex(execution);
  if (agree && (is_complex(input) || is_complex(output))) return {input, output};
  throw FftRefusal{CUFFT_INVALID_TYPE,
                   "the input, output and execution types must have one precision, and the "
                   "input or the output must be complex"};
}

Request checked(Request request) {
  const fft_layout::Layout layout = layout_of(request);
  if (const auto refusals = fft_layout::refusals(layout); !refusals.empty()) {
    const auto& [is_of_size, reason] = refusals.front();
    throw FftRefusal{is_of_size ? CUFFT_INVALID_SIZE : CUFFT_INVALID_VALUE, reason};
  }
  for (const long long size : request.n) {
    if (part_bytes(request.input.type) != 2 || (size & (size - 1)) == 0) continue;
    throw FftRefusal{
        CUFFT_NOT_SUPPORTED,
        fmt::format("16-bit transforms take powers of two only, and {} is not one", size)};
  }
  for (const fft_layout::Side side : fft_layout::sides) {
    const auto axes = footprint(layout, side).axes;
    for (const std::size_t axis : short_embeds(layout, side)) {
      report_call(Check::fft_overlap, "is given rows that overlap",
                  fmt::format("{}nembed[{}] is {}, and must hold at least the {} elements that the "
                              "transform has there",
                              name_of(side)[0], axis, layout.spacing(side).embed[axis],
                              axes[axis + 1].count));
    }
  }
  return request;
}

Request basic_request(std::vector<long long> n, FftTypes types, long long batch) {
  Request request;
  request.n = std::move(n);
  request.batch = batch;
  request.input.type = types.input;
  request.output.type = types.output;
  return checked(request);
}

std::size_t complex_bytes_of(const Request& request) {
  const auto side =
      is_complex(request.input.type) ? fft_layout::Side::input : fft_layout::Side::output;
  return 2 * part_bytes(request.input.type) * request.batch *
         footprint(layout_of(request), side).points();
}

long long rough_part_of(long long size, int limit) {
  for (int factor = 2; factor <= limit; ++factor) {
    while (size % factor == 0) size /= factor;
  }
  return size;
}

std::size_t work_bytes_of(const Request& request) {
  const bool has_large_prime = std::any_of(request.n.begin(), request.n.end(), [](long long size) {
    return rough_part_of(size, 127) > 1;
  });
  const bool is_larger_twin =
      !is_complex((request.n.back() % 2 == 0 ? request.input : request.output).type);
  return (has_large_prime ? 5 : 1) * complex_bytes_of(request) + (is_larger_twin ? 256 : 0);
}

}  // namespace cpu_device::detail
