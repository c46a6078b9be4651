#include "operands.hpp"

namespace dmem::detail {

void require_same_type(const Planes& from, const Planes& to, const char* function) {
  if (from.sample_bytes == to.sample_bytes) return;
  const auto name = [](const Planes& planes) {
    return planes.sample_bytes == 1 ? "uint8" : planes.sample_bytes == 2 ? "uint16" : "float";
  };
  throw std::invalid_argument(std::string(function) + ": an image of " + name(from) +
                              " does not go with one of " + name(to) + "; convert one of them");
}

void require_filter_pair(const Planes& from, const Planes& to, const char* function) {
  require_pair(from, to, function);
  require_apart(from, to, function);
  require_room_for_halo(to.shape, function);
}

void require_range(long long value, long long lowest, long long highest, const char* what,
                   const char* function) {
  if (value >= lowest && value <= highest) return;
  throw std::invalid_argument(std::string(function) + ": " + what + " is " + std::to_string(value) +
                              ", and must be from " + std::to_string(lowest) + " to " +
                              std::to_string(highest));
}

int multiprocessors() {
  int device = 0;
  int count = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
  return count;
}

}  // namespace dmem::detail
