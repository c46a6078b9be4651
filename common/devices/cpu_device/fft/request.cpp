// The rules are those that tests/common/devices/cpu_device/conformance/fft_plans.cu recorded on a
// GPU.
#include "request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "buffer_checks.hpp"

namespace cpu_device::detail {
namespace {

// With this, no count of bytes overflows.
constexpr double most_elements = 1e17;

void require_sizes(const Request& request) {
  auto elements = static_cast<double>(request.batch);
  for (std::size_t axis = 0; axis < request.n.size(); ++axis) {
    const long long size = request.n[axis];
    elements *= static_cast<double>(size);
    if (size < 1) {
      throw FftRefusal{CUFFT_INVALID_SIZE, fmt::format("dimension {} has size {}", axis, size)};
    }
    if (part_bytes(request.input.type) == 2 && (size & (size - 1)) != 0) {
      throw FftRefusal{
          CUFFT_NOT_SUPPORTED,
          fmt::format("16-bit transforms take powers of two only, and {} is not one", size)};
    }
  }
  if (request.batch < 1) {
    throw FftRefusal{CUFFT_INVALID_SIZE, fmt::format("batch is {}", request.batch)};
  }
  if (elements > most_elements) throw FftRefusal{CUFFT_INVALID_SIZE, "it is absurdly large"};
}

void require_layout(const Request& request, const FftSide& side, char letter) {
  if (side.stride < 1 || side.distance < 1) {
    throw FftRefusal{CUFFT_INVALID_VALUE,
                     fmt::format("{0}stride is {1} and {0}dist is {2}; both must be at least 1",
                                 letter, side.stride, side.distance)};
  }
  const std::vector<long long> extents = extents_of(request, side);
  auto span = static_cast<double>(side.stride) * static_cast<double>(extents[0]);
  for (std::size_t axis = 1; axis < extents.size(); ++axis) {
    span *= static_cast<double>(side.embed[axis]);
    if (side.embed[axis] >= extents[axis]) continue;
    const std::string reason = fmt::format(
        "{}nembed[{}] is {}, and must hold at least the {} elements that the transform has there",
        letter, axis, side.embed[axis], extents[axis]);
    if (side.embed[axis] < 0) throw FftRefusal{CUFFT_INVALID_SIZE, reason};
    report_call(Check::fft_overlap, "is given rows that overlap", reason);
  }
  if (span + static_cast<double>(side.distance) * static_cast<double>(request.batch - 1) >
      most_elements) {
    throw FftRefusal{CUFFT_INVALID_SIZE, "its layout is absurdly large"};
  }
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
  require_sizes(request);
  return request;
}

template <typename Int>
Request many_request(int rank, const Int* n, SideArguments<Int> input, SideArguments<Int> output,
                     FftTypes types, Int batch) {
  if (rank < 1 || rank > 3) {
    throw FftRefusal{CUFFT_INVALID_VALUE, fmt::format("rank is {}, and may be 1, 2 or 3", rank)};
  }
  if (n == nullptr) throw FftRefusal{CUFFT_INVALID_VALUE, "n is null"};
  Request request = basic_request({n, n + rank}, types, batch);
  if ((input.embed == nullptr) != (output.embed == nullptr)) {
    throw FftRefusal{CUFFT_INVALID_VALUE,
                     "inembed and onembed must both be given, or both be null"};
  }
  const auto take = [&](FftSide& side, SideArguments<Int> given, char letter) {
    side.stride = given.stride;
    side.distance = given.distance;
    if (given.embed == nullptr) return;
    side.embed.assign(given.embed, given.embed + rank);
    require_layout(request, side, letter);
  };
  take(request.input, input, 'i');
  take(request.output, output, 'o');
  return request;
}
template Request many_request(int, const int*, SideArguments<int>, SideArguments<int>, FftTypes,
                              int);
template Request many_request(int, const long long*, SideArguments<long long>,
                              SideArguments<long long>, FftTypes, long long);

std::vector<long long> extents_of(const Request& request, const FftSide& side) {
  std::vector<long long> extents = request.n;
  if (is_complex(side.type) && request.input.type != request.output.type) {
    extents.back() = extents.back() / 2 + 1;
  }
  return extents;
}

std::size_t work_bytes_of(const Request& request) {
  const FftSide& side = is_complex(request.input.type) ? request.input : request.output;
  std::size_t bytes = element_bytes(side.type) * request.batch;
  for (const long long extent : extents_of(request, side)) bytes *= extent;
  return bytes;
}

}  // namespace cpu_device::detail
