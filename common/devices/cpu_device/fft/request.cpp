#include "request.hpp"

#include <fmt/core.h>

#include "buffer_checks.hpp"

namespace cpu_device::detail {
namespace {

// Throws std::invalid_argument for a layout that is too large, or has a negative embed.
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

}  // namespace

std::size_t part_bytes(cudaDataType type) {
  if (type == CUDA_R_64F || type == CUDA_C_64F) return 8;
  if (type == CUDA_R_32F || type == CUDA_C_32F) return 4;
  return is_complex(type) || type == CUDA_R_16F || type == CUDA_R_16BF ? 2 : 0;
}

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

std::string name_of(FftTypes types) {
  const std::size_t bytes = part_bytes(types.input);
  const auto letter = [&](cudaDataType type) {
    return (bytes == 8 ? "DZ" : "RC")[is_complex(type) ? 1 : 0];
  };
  return fmt::format("{}{}2{}", bytes == 2 ? "16-bit " : "", letter(types.input),
                     letter(types.output));
}

Request basic_request(std::vector<long long> n, FftTypes types, long long batch) {
  Request request;
  request.n = std::move(n);
  request.batch = batch;
  request.input.type = types.input;
  request.output.type = types.output;
  return checked(request);
}

template <typename Int>
Request many_request(int rank, const Int* n, SideArguments<Int> input, SideArguments<Int> output,
                     FftTypes types, Int batch) {
  if (!fft_layout::is_valid_rank(rank)) {
    throw FftRefusal{CUFFT_INVALID_VALUE, fmt::format("rank is {}, and may be 1, 2 or 3", rank)};
  }
  if (n == nullptr) throw FftRefusal{CUFFT_INVALID_VALUE, "n is null"};
  Request request = basic_request({n, n + rank}, types, batch);
  for (const auto& [side, given] : {std::pair{&request.input, input}, {&request.output, output}}) {
    side->stride = given.stride;
    side->distance = given.distance;
    if (given.embed != nullptr) side->embed.assign(given.embed, given.embed + rank);
  }
  return checked(request);
}
template Request many_request(int, const int*, SideArguments<int>, SideArguments<int>, FftTypes,
                              int);
template Request many_request(int, const long long*, SideArguments<long long>,
                              SideArguments<long long>, FftTypes, long long);

fft_layout::Layout layout_of(const Request& request) {
  using fft_layout::Type;
  const FftSide& in = request.input;
  const FftSide& out = request.output;
  return {request.n,
          {in.embed, in.stride, in.distance},
          {out.embed, out.stride, out.distance},
          !is_complex(in.type) ? Type::r2c : (is_complex(out.type) ? Type::c2c : Type::c2r),
          request.batch,
          in.pointer == out.pointer};
}

std::size_t work_bytes_of(const Request& request) {
  const auto side =
      is_complex(request.input.type) ? fft_layout::Side::input : fft_layout::Side::output;
  return 2 * part_bytes(request.input.type) * request.batch *
         footprint(layout_of(request), side).points();
}

}  // namespace cpu_device::detail
