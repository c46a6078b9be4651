// What cuFFT computes and where it puts it, for every type, in place and out, packed and not.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>

#include "show_fft.hpp"

// Small whole numbers, or a mark that shows what was left alone.
template <typename Real>
class Parts {
 public:
  explicit Parts(std::size_t count, bool is_input) : host_(count) {
    for (std::size_t i = 0; i < count; ++i) {
      host_[i] = static_cast<Real>(is_input ? static_cast<float>(i * i % 7) - 3 : 99.0F);
    }
    cudaMalloc(&device_, count * sizeof(Real));
    cudaMemcpy(device_, host_.data(), count * sizeof(Real), cudaMemcpyHostToDevice);
  }
  ~Parts() { cudaFree(device_); }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  template <typename As>
  As* as() const {
    return reinterpret_cast<As*>(device_);
  }

  // Of each `row` parts, the first `used`. Rounded, because the last bits are the library's own.
  void show(const char* label, std::size_t row = 1, std::size_t used = 1) {
    cudaMemcpy(host_.data(), device_, host_.size() * sizeof(Real), cudaMemcpyDeviceToHost);
    std::printf("%s:", label);
    for (std::size_t i = 0; i < host_.size(); ++i) {
      const double tenths = std::round(10.0 * static_cast<float>(host_[i]));
      if (i % row < used) std::printf(" %g", tenths / 10 + 0.0);
    }
    std::printf("\n");
  }

 private:
  std::vector<Real> host_;
  Real* device_ = nullptr;
};

template <typename Real, typename Complex, typename Both, typename Forward, typename Inverse>
void precision(cufftType c2c, Both exec_c2c, cufftType r2c, Forward exec_r2c, cufftType c2r,
               Inverse exec_c2r) {
  cufftHandle plan = 0;
  {
    Parts<Real> in(20, true);
    Parts<Real> out(22, false);
    cufftPlan1d(&plan, 5, c2c, 2);
    exec_c2c(plan, in.template as<Complex>(), out.template as<Complex>(), CUFFT_FORWARD);
    out.show("two signals forward");
    exec_c2c(plan, out.template as<Complex>(), out.template as<Complex>(), CUFFT_INVERSE);
    out.show("and back, in place");
    cufftDestroy(plan);
  }
  {
    Parts<Real> in(15, true);
    Parts<Real> spectrum(20, false);
    Parts<Real> out(16, false);
    cufftPlan2d(&plan, 3, 5, r2c);
    exec_r2c(plan, in.template as<Real>(), spectrum.template as<Complex>());
    spectrum.show("a real 3 by 5");
    cufftDestroy(plan);
    cufftPlan2d(&plan, 3, 5, c2r);
    exec_c2r(plan, spectrum.template as<Complex>(), out.template as<Real>());
    out.show("and back");
    cufftDestroy(plan);
  }
  Parts<Real> volume(36, true);
  cufftPlan3d(&plan, 2, 3, 4, r2c);
  exec_r2c(plan, volume.template as<Real>(), volume.template as<Complex>());
  volume.show("a real volume in place");
  cufftDestroy(plan);
  cufftPlan3d(&plan, 2, 3, 4, c2r);
  exec_c2r(plan, volume.template as<Complex>(), volume.template as<Real>());
  volume.show("and back", 6, 4);
  cufftDestroy(plan);
}

void layouts() {
  const auto run = [](const char* label, cufftHandle plan) {
    Parts<float> in(80, true);
    Parts<float> out(56, false);
    cufftXtExec(plan, in.as<void>(), out.as<void>(), CUFFT_FORWARD);
    out.show(label);
    cufftDestroy(plan);
  };
  cufftHandle plan = 0;
  cufftPlanMany(&plan, 1, N(4), nullptr, 3, 1, nullptr, 2, 9, CUFFT_C2C, 3);
  run("no embeds, so no strides", plan);
  cufftPlanMany(&plan, 1, N(4), N(1), 3, 1, N(1), 2, 9, CUFFT_C2C, 3);
  run("columns", plan);
  cufftPlanMany(&plan, 1, N(6), N(6), 1, 2, N(4), 1, 5, CUFFT_R2C, 4);
  run("overlapping frames", plan);
  cufftPlanMany(&plan, 2, N(2, 3), N(1, 5), 2, 1, N(1, 4), 1, 13, CUFFT_C2C, 2);
  run("windows of two channels", plan);
  cufftPlanMany(&plan, 2, N(3, 4), N(3, 5), 3, 1, N(3, 4), 1, 13, CUFFT_R2C, 2);
  run("real windows", plan);
  cufftPlanMany(&plan, 3, N(2, 2, 3), N(2, 3, 4), 1, 1, N(2, 3, 4), 1, 1, CUFFT_C2C, 1);
  run("part of a volume", plan);
}

// A length of 4 needs no rounding.
template <typename Real>
void narrow(cudaDataType real, cudaDataType complex) {
  Parts<Real> data(8, true);
  Parts<Real> spectra(14, false);
  const auto run = [](Parts<Real>& in, cudaDataType from, Parts<Real>& out, cudaDataType to,
                      cudaDataType execution, long long batch) {
    cufftHandle plan = 0;
    std::size_t bytes = 0;
    cufftCreate(&plan);
    SHOW_FFT(cufftXtMakePlanMany(plan, 1, N64(4), nullptr, 1, 1, from, nullptr, 1, 1, to, batch,
                                 &bytes, execution));
    cufftXtExec(plan, in.template as<void>(), out.template as<void>(),
                to == execution ? CUFFT_FORWARD : CUFFT_INVERSE);
    out.show("16 bits");
    cufftDestroy(plan);
  };
  run(data, complex, spectra, complex, complex, 1);
  run(data, real, spectra, complex, complex, 2);
  run(spectra, complex, data, real, complex, 2);
}

int main() {
  precision<float, cufftComplex>(CUFFT_C2C, cufftExecC2C, CUFFT_R2C, cufftExecR2C, CUFFT_C2R,
                                 cufftExecC2R);
  precision<double, cufftDoubleComplex>(CUFFT_Z2Z, cufftExecZ2Z, CUFFT_D2Z, cufftExecD2Z, CUFFT_Z2D,
                                        cufftExecZ2D);
  layouts();
  narrow<__half>(CUDA_R_16F, CUDA_C_16F);
  narrow<__nv_bfloat16>(CUDA_R_16BF, CUDA_C_16BF);
  SHOW(cudaDeviceSynchronize());
}
