#include <dmem/cuda_check.hpp>
#include <harness/catch.hpp>

namespace {

template <int first, int second>
cudaError_t difference() {
  return static_cast<cudaError_t>(first - second);
}

}  // namespace

TEST_CASE("CUDA_CHECK makes its call once, and is one statement") {
  int calls = 0;
  const auto call = [&] {
    ++calls;
    return cudaSuccess;
  };
  if (calls == 0)
    CUDA_CHECK(call());
  else
    calls = 10;
  CUDA_CHECK(difference<1, 1>());  // a comma outside parentheses
  CHECK(calls == 1);
}

TEST_CASE("CUDA_CHECK says what failed, why and where") {
  const int line = __LINE__ + 2;
  try {
    CUDA_CHECK(difference<3, 1>());
    FAIL("it did not throw");
  } catch (const dmem::CudaError& error) {
    CHECK(error.code() == cudaErrorMemoryAllocation);
    CHECK(error.what() == __FILE__ ":" + std::to_string(line) +
                              ": difference<3, 1>() failed with cudaErrorMemoryAllocation (" +
                              cudaGetErrorString(error.code()) + ")");
  }
}

TEST_CASE("an error that CUDA_CHECK has thrown is not reported again") {
  void* memory = nullptr;
  CHECK_THROWS_AS(CUDA_CHECK(cudaMalloc(&memory, std::size_t{1} << 50)), dmem::CudaError);
  CHECK(cudaGetLastError() == cudaSuccess);
}
