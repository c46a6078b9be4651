// Plans a layout with this tree's cuFFT, and runs it over buffers of real numbers.
#pragma once

#include <cuda_runtime.h>
#include <cufft.h>

#include <fft_layout/layout.hpp>
#include <harness/catch.hpp>

class LayoutPlan {
 public:
  explicit LayoutPlan(const fft_layout::Layout& layout) : layout_(layout) {
    const auto narrow = [](const fft_layout::Indices& wide) {
      return std::vector<int>(wide.begin(), wide.end());
    };
    std::vector<int> n = narrow(layout.n);
    std::vector<int> inembed = narrow(layout.input.embed);
    std::vector<int> onembed = narrow(layout.output.embed);
    constexpr cufftType types[] = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R,
                                   CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
    type_ = types[static_cast<int>(layout.type)];
    result_ = cufftPlanMany(&handle_, static_cast<int>(n.size()), n.data(),
                            inembed.empty() ? nullptr : inembed.data(), layout.input.stride,
                            layout.input.distance, onembed.empty() ? nullptr : onembed.data(),
                            layout.output.stride, layout.output.distance, type_, layout.batch);
  }
  ~LayoutPlan() {
    if (accepted()) cufftDestroy(handle_);
  }
  LayoutPlan(const LayoutPlan&) = delete;
  LayoutPlan& operator=(const LayoutPlan&) = delete;

  bool accepted() const { return result_ == CUFFT_SUCCESS; }

  // Forward, if there is a choice. In place, `output` is left alone.
  template <typename Real>
  void run(std::vector<Real>& input, std::vector<Real>& output) const {
    void* in = upload(input);
    void* out = layout_.in_place ? in : upload(output);
    CHECK(execute(in, out) == CUFFT_SUCCESS);
    download(in, input);
    if (!layout_.in_place) download(out, output);
  }

 private:
  template <typename Real>
  static void* upload(const std::vector<Real>& values) {
    void* memory = nullptr;
    const std::size_t bytes = values.size() * sizeof(Real);
    REQUIRE(cudaMalloc(&memory, bytes) == cudaSuccess);
    REQUIRE(cudaMemcpy(memory, values.data(), bytes, cudaMemcpyHostToDevice) == cudaSuccess);
    return memory;
  }

  template <typename Real>
  static void download(void* memory, std::vector<Real>& values) {
    CHECK(cudaMemcpy(values.data(), memory, values.size() * sizeof(Real), cudaMemcpyDeviceToHost) ==
          cudaSuccess);
    CHECK(cudaFree(memory) == cudaSuccess);
  }

  cufftResult execute(void* in, void* out) const {
    auto* const c_in = static_cast<cufftComplex*>(in);
    auto* const c_out = static_cast<cufftComplex*>(out);
    auto* const z_in = static_cast<cufftDoubleComplex*>(in);
    auto* const z_out = static_cast<cufftDoubleComplex*>(out);
    if (type_ == CUFFT_C2C) return cufftExecC2C(handle_, c_in, c_out, CUFFT_FORWARD);
    if (type_ == CUFFT_R2C) return cufftExecR2C(handle_, static_cast<float*>(in), c_out);
    if (type_ == CUFFT_C2R) return cufftExecC2R(handle_, c_in, static_cast<float*>(out));
    if (type_ == CUFFT_Z2Z) return cufftExecZ2Z(handle_, z_in, z_out, CUFFT_FORWARD);
    if (type_ == CUFFT_D2Z) return cufftExecD2Z(handle_, static_cast<double*>(in), z_out);
    return cufftExecZ2D(handle_, z_in, static_cast<double*>(out));
  }

  fft_layout::Layout layout_;
  cufftType type_;
  cufftHandle handle_ = 0;
  cufftResult result_;
};
