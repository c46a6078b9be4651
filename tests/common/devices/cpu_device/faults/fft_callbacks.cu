// cuFFT's callbacks compute what they should, and are checked like kernels.
#include <cufftXt.h>

#include <cstdlib>

#include "twins.hpp"

constexpr int length = 4;

// The input is bytes, with no padding between the two signals.
__device__ cufftReal load_byte(void* data, size_t offset, void* /*info*/, void* /*shared*/) {
  // input_too_short finds out-of-bounds: read out of bounds
  return static_cast<unsigned char*>(data)[offset];
}
__device__ void store_real_part(void* data, size_t offset, cufftComplex element, void* info,
                                void* /*shared*/) {
  static_cast<float*>(data)[offset] = element.x * static_cast<float*>(info)[2];
}
__device__ cufftCallbackLoadR loader = load_byte;
__device__ cufftCallbackStoreC storer = store_real_part;

CASE(input_too_short) {
  const Numbers<unsigned char> input(2 * length - (faulty ? 1 : 0));
  const Numbers<float> output(6);
  const Numbers<float> factors(3);
  void* info = factors;
  void* load = nullptr;
  void* store = nullptr;
  cudaMemcpyFromSymbol(&load, loader, sizeof load);
  cudaMemcpyFromSymbol(&store, storer, sizeof store);
  cufftHandle plan = 0;
  cufftPlan1d(&plan, length, CUFFT_R2C, 2);
  if (cufftXtSetCallback(plan, &load, CUFFT_CB_LD_COMPLEX, nullptr) != CUFFT_INVALID_TYPE)
    std::abort();
  cufftXtSetCallback(plan, &load, CUFFT_CB_LD_REAL, nullptr);
  cufftXtSetCallback(plan, &store, CUFFT_CB_ST_COMPLEX, &info);
  cufftXtExec(plan, input, output, CUFFT_FORWARD);
  std::vector<float> result(6);
  cudaMemcpy(result.data(), output, 6 * sizeof(float), cudaMemcpyDeviceToHost);
  if (!faulty && result != std::vector<float>{12, -4, -4, 44, -4, -4}) std::abort();
  cufftDestroy(plan);
}
