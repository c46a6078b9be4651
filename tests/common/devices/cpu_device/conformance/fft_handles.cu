// What cuFFT answers to a handle in the wrong state, and to an exec that it should not be given.
#include "show_fft.hpp"

void states(cufftComplex* data) {
  std::size_t bytes = 0;
  cufftHandle plan = 0;
  SHOW_FFT(cufftCreate(&plan));
  SHOW_FFT(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  SHOW_FFT(cufftSetStream(plan, nullptr));
  SHOW_FFT(cufftSetWorkArea(plan, data + 64));
  SHOW_FFT(cufftGetSize1d(plan, 8, CUFFT_C2C, 1, &bytes));
  SHOW_FFT(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, &bytes));
  SHOW_FFT(cufftGetSize(plan, &bytes));
  SHOW_FFT(cufftSetAutoAllocation(plan, 0));
  SHOW_FFT(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  SHOW_FFT(cufftGetSize1d(plan, 16, CUFFT_C2C, 1, &bytes));
  SHOW_FFT(cufftMakePlan1d(plan, 16, CUFFT_C2C, 1, &bytes));
  SHOW_FFT(cufftDestroy(plan));
  SHOW_FFT(cufftDestroy(plan));
  SHOW_FFT(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  SHOW_FFT(cufftSetStream(plan, nullptr));
  SHOW_FFT(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, &bytes));

  SHOW_FFT(cufftCreate(&plan));
  SHOW_FFT(cufftMakePlan1d(plan, 0, CUFFT_C2C, 1, &bytes));
  SHOW_FFT(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, &bytes));
  SHOW_FFT(cufftDestroy(plan));

  SHOW_FFT(cufftDestroy(0));
  SHOW_FFT(cufftDestroy(CUFFT_PLAN_NULL));
  SHOW_FFT(cufftDestroy(9999));
  SHOW_FFT(cufftExecC2C(9999, data, data, CUFFT_FORWARD));
  SHOW_FFT(cufftGetSize1d(9999, 8, CUFFT_C2C, 1, &bytes));
  SHOW_FFT(cufftSetAutoAllocation(9999, 0));
  int value = 0;
  SHOW_FFT(cufftGetProperty(libraryPropertyType(3), &value));
}

void executions(cufftComplex* data) {
  auto* const reals = reinterpret_cast<float*>(data);
  cufftHandle plan = 0;
  SHOW_FFT(cufftPlan1d(&plan, 8, CUFFT_C2C, 1));
  SHOW_FFT(cufftExecC2C(plan, data, data + 32, 0));
  SHOW_FFT(cufftExecC2C(plan, data, data + 32, 2));
  SHOW_FFT(cufftXtExec(plan, data, data + 32, 0));
  SHOW_FFT(cufftExecC2C(plan, data + 1, data + 33, CUFFT_INVERSE));
  SHOW_FFT(cufftExecR2C(plan, reals, data + 32));
  SHOW_FFT(cufftExecC2R(plan, data, reals + 64));
  SHOW_FFT(cufftDestroy(plan));

  SHOW_FFT(cufftPlan1d(&plan, 8, CUFFT_R2C, 1));
  SHOW_FFT(cufftXtExec(plan, reals, data + 32, 0));
  SHOW_FFT(cufftXtExec(plan, reals, data + 32, CUFFT_INVERSE));
  SHOW_FFT(cufftExecC2C(plan, data, data + 32, CUFFT_FORWARD));
  SHOW_FFT(cufftExecC2C(plan, data, data + 32, CUFFT_INVERSE));
  SHOW_FFT(cufftExecC2R(plan, data, reals + 64));
  SHOW_FFT(cufftExecR2C(plan, reals + 2, data + 32));
  SHOW_FFT(cufftExecR2C(plan, reals + 1, data + 32));
  SHOW_FFT(cufftDestroy(plan));

  SHOW_FFT(cufftPlan1d(&plan, 8, CUFFT_C2R, 1));
  SHOW_FFT(cufftExecC2R(plan, data, reals + 65));
  SHOW_FFT(cufftXtExec(plan, data, reals + 64, CUFFT_FORWARD));
  SHOW_FFT(cufftExecR2C(plan, reals, data + 32));
  SHOW_FFT(cufftDestroy(plan));

  std::size_t bytes = 0;
  SHOW_FFT(cufftCreate(&plan));
  SHOW_FFT(cufftSetAutoAllocation(plan, 0));
  SHOW_FFT(cufftMakePlan1d(plan, 131, CUFFT_R2C, 3, &bytes));
  SHOW_FFT(cufftExecR2C(plan, reals, data + 256));
  SHOW_FFT(cufftDestroy(plan));
  SHOW(cudaDeviceSynchronize());
}

void null_arguments() {
  cufftHandle plan = 0;
  SHOW_FFT(cufftCreate(nullptr));
  SHOW_FFT(cufftPlan1d(nullptr, 8, CUFFT_C2C, 1));
  SHOW_FFT(cufftPlanMany(&plan, 1, nullptr, nullptr, 1, 1, nullptr, 1, 1, CUFFT_C2C, 1));
  SHOW_FFT(cufftEstimate1d(8, CUFFT_C2C, 1, nullptr));
  SHOW_FRESH(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, nullptr));
}

int main() {
  const Results<cufftComplex> data(512);
  states(data);
  executions(data);
  null_arguments();
}
