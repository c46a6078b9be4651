#include <harness/cuda.hpp>

TEST_CASE("a device") {
  harness::trial("waiting", [] {
    harness::require(cudaDeviceSynchronize() == cudaSuccess, "There is no device.");
  });
}
