// Which plans cuFFT makes, and the code with which it refuses the others.
#include "show_fft.hpp"

void basic_plans() {
  SHOW_PLAN(cufftPlan1d(&plan, 1, CUFFT_C2C, 1));
  SHOW_PLAN(cufftPlan1d(&plan, 1, CUFFT_R2C, 1));
  SHOW_PLAN(cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
  SHOW_PLAN(cufftPlan1d(&plan, -8, CUFFT_C2C, 1));
  SHOW_PLAN(cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
  SHOW_PLAN(cufftPlan1d(&plan, 8, CUFFT_C2C, -1));
  SHOW_PLAN(cufftPlan1d(&plan, 8, cufftType(1), 1));
  SHOW_PLAN(cufftPlan1d(&plan, 0, cufftType(1), 1));
  SHOW_PLAN(cufftPlan2d(&plan, 1, 1, CUFFT_C2R));
  SHOW_PLAN(cufftPlan2d(&plan, 0, 8, CUFFT_C2C));
  SHOW_PLAN(cufftPlan2d(&plan, 8, 8, cufftType(1)));
  SHOW_PLAN(cufftPlan3d(&plan, 1, 5, 1, CUFFT_Z2D));
  SHOW_PLAN(cufftPlan3d(&plan, 4, 4, 4, cufftType(1)));
}

void advanced_plans() {
  SHOW_PLAN(cufftPlanMany(&plan, 0, N(8), nullptr, 1, 8, nullptr, 1, 8, CUFFT_C2C, 1));
  SHOW_PLAN(cufftPlanMany(&plan, 4, N(2, 2, 2, 2), nullptr, 1, 16, nullptr, 1, 16, CUFFT_C2C, 1));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(0), nullptr, 1, 8, nullptr, 1, 8, CUFFT_C2C, 1));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), nullptr, 1, 8, nullptr, 1, 8, CUFFT_C2C, 0));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), nullptr, 1, 8, nullptr, 1, 8, CUFFT_C2C, -1));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), nullptr, 1, 8, nullptr, 1, 8, cufftType(1), 1));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), nullptr, 0, 0, nullptr, 0, 0, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), nullptr, -1, -1, nullptr, -1, -1, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 1, 8, nullptr, 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), nullptr, 1, 8, N(8), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 0, 8, N(8), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 1, 8, N(8), 0, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), -1, 8, N(8), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 1, 0, N(8), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 1, 8, N(8), 1, 0, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 1, 0, N(8), 1, 0, CUFFT_C2C, 1));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 1, -8, N(8), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(8), 1, 2, N(8), 1, 2, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(1), 1, 8, N(1), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(0), 1, 8, N(0), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 1, N(8), N(-1), 1, 8, N(8), 1, 8, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(1, 8), 1, 32, N(1, 8), 1, 32, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(0, 8), 1, 32, N(0, 8), 1, 32, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 7), 1, 32, N(4, 8), 1, 32, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 8), 1, 32, N(4, 7), 1, 32, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, -8), 1, 32, N(4, 8), 1, 32, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 0), 1, 32, N(4, 8), 1, 32, CUFFT_C2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 8), 1, 32, N(4, 5), 1, 20, CUFFT_R2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 8), 1, 32, N(4, 4), 1, 20, CUFFT_R2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 7), 1, 32, N(4, 5), 1, 20, CUFFT_R2C, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 4), 1, 20, N(4, 8), 1, 32, CUFFT_C2R, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 5), 1, 20, N(4, 7), 1, 32, CUFFT_C2R, 2));
  SHOW_PLAN(cufftPlanMany(&plan, 2, N(4, 8), N(4, 9), 1, 37, N(4, 5), 1, 20, CUFFT_R2C, 2));
  SHOW_PLAN(
      cufftPlanMany(&plan, 3, N(2, 4, 8), N(2, 3, 8), 1, 64, N(2, 4, 8), 1, 64, CUFFT_C2C, 1));
}

void plans_in_two_steps() {
  SHOW_FRESH(cufftMakePlan1d(plan, 8, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(cufftMakePlan1d(plan, 0, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(cufftMakePlan1d(plan, 8, CUFFT_C2C, 0, &bytes));
  SHOW_FRESH(cufftMakePlan1d(plan, 8, cufftType(1), 2, &bytes));
  SHOW_FRESH(cufftMakePlanMany(plan, 0, N(8), nullptr, 1, 8, nullptr, 1, 8, CUFFT_C2C, 1, &bytes));
  SHOW_FRESH(cufftMakePlanMany(plan, 1, N(8), N(8), 0, 8, N(8), 1, 8, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(
      cufftMakePlanMany64(plan, 1, N64(8), nullptr, 1, 8, nullptr, 1, 8, CUFFT_Z2Z, 2, &bytes));
  SHOW_FRESH(
      cufftMakePlanMany64(plan, 1, N64(0), nullptr, 1, 8, nullptr, 1, 8, CUFFT_Z2Z, 2, &bytes));
  SHOW_FRESH(
      cufftMakePlanMany64(plan, 1, N64(8), N64(8), 1, 8, nullptr, 1, 8, CUFFT_Z2Z, 2, &bytes));
}

void sizes_of_work_areas() {
  SHOW_FRESH(cufftEstimate1d(8, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(cufftEstimate1d(0, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(cufftEstimate1d(8, cufftType(1), 2, &bytes));
  SHOW_FRESH(
      cufftEstimateMany(4, N(2, 2, 2, 2), nullptr, 1, 8, nullptr, 1, 8, CUFFT_C2C, 1, &bytes));
  SHOW_FRESH(cufftGetSize1d(plan, 8, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(cufftGetSize1d(plan, 0, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(cufftGetSize2d(plan, 8, 6, CUFFT_R2C, &bytes));
  SHOW_FRESH(cufftGetSize3d(plan, 8, 6, 4, CUFFT_Z2D, &bytes));
  SHOW_FRESH(cufftGetSizeMany(plan, 1, N(8), N(8), 0, 8, N(8), 1, 8, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(
      cufftGetSizeMany64(plan, 1, N64(8), nullptr, 1, 8, nullptr, 1, 8, CUFFT_C2C, 2, &bytes));
  SHOW_FRESH(cufftGetSize(plan, &bytes));
}

cufftResult typed(long long n, cudaDataType in, cudaDataType out, cudaDataType execution,
                  long long istride = 1, long long ostride = 1) {
  cufftHandle plan = 0;
  std::size_t bytes = 0;
  cufftCreate(&plan);
  const cufftResult result = cufftXtMakePlanMany(plan, 1, &n, &n, istride, 64, in, &n, ostride, 64,
                                                 out, 2, &bytes, execution);
  cufftDestroy(plan);
  return result;
}

void plans_of_any_type() {
  SHOW_FFT(typed(12, CUDA_R_32F, CUDA_C_32F, CUDA_C_32F));
  SHOW_FFT(typed(12, CUDA_R_32F, CUDA_C_32F, CUDA_R_32F));
  SHOW_FFT(typed(12, CUDA_C_64F, CUDA_R_64F, CUDA_C_64F));
  SHOW_FFT(typed(12, CUDA_C_64F, CUDA_R_64F, CUDA_R_64F));
  SHOW_FFT(typed(12, CUDA_C_32F, CUDA_C_32F, CUDA_R_32F));
  SHOW_FFT(typed(12, CUDA_R_32F, CUDA_R_32F, CUDA_C_32F));
  SHOW_FFT(typed(12, CUDA_C_32F, CUDA_C_64F, CUDA_C_64F));
  SHOW_FFT(typed(12, CUDA_C_32F, CUDA_C_32F, CUDA_C_64F));
  SHOW_FFT(typed(16, CUDA_C_16F, CUDA_C_16F, CUDA_C_32F));
  SHOW_FFT(typed(16, CUDA_R_16F, CUDA_C_32F, CUDA_C_32F));
  SHOW_FFT(typed(16, CUDA_C_16F, CUDA_C_16BF, CUDA_C_16BF));
  SHOW_FFT(typed(16, CUDA_R_8U, CUDA_C_32F, CUDA_C_32F));
  SHOW_FFT(typed(16, CUDA_C_16F, CUDA_C_16F, CUDA_C_16F));
  SHOW_FFT(typed(16, CUDA_R_16BF, CUDA_C_16BF, CUDA_C_16BF));
  SHOW_FFT(typed(12, CUDA_C_16F, CUDA_C_16F, CUDA_C_16F));
  SHOW_FFT(typed(12, CUDA_C_16BF, CUDA_R_16BF, CUDA_C_16BF));
  SHOW_FFT(typed(1, CUDA_C_16F, CUDA_C_16F, CUDA_C_16F));
  SHOW_FFT(typed(2, CUDA_R_16F, CUDA_C_16F, CUDA_C_16F));
  SHOW_FFT(typed(16, CUDA_C_16F, CUDA_C_16F, CUDA_C_16F, 2, 2));
  SHOW_FFT(typed(16, CUDA_R_16F, CUDA_C_16F, CUDA_C_16F, 2, 1));
  SHOW_FFT(typed(16, CUDA_R_16F, CUDA_C_16F, CUDA_C_16F, 1, 2));
  SHOW_FFT(typed(16, CUDA_C_16F, CUDA_R_16F, CUDA_C_16F, 1, 2));
}

int main() {
  basic_plans();
  advanced_plans();
  plans_in_two_steps();
  sizes_of_work_areas();
  plans_of_any_type();
}
