// Conformance programs print what they see; the output must be the same on every device.
#pragma once

#include <cstddef>
#include <cstdio>
#include <initializer_list>
#include <vector>

#define SHOW(call) std::printf("%s -> %s\n", #call, cudaGetErrorName(call))
#define SHOW_VALUE(value) std::printf("%s = %.9g\n", #value, static_cast<double>(value))

template <typename T>
void show_values(const char* label, const T* values, std::size_t count) {
  std::printf("%s:", label);
  for (std::size_t i = 0; i < count; ++i) std::printf(" %.7g", static_cast<double>(values[i]));
  std::printf("\n");
}

// Zeroed device memory for a kernel's results.
template <typename T>
class Results {
 public:
  explicit Results(std::size_t count) : host_(count) {
    cudaMalloc(&device_, count * sizeof(T));
    cudaMemset(device_, 0, count * sizeof(T));
  }
  ~Results() { cudaFree(device_); }
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;

  operator T*() const { return device_; }

  void show(const char* label, std::size_t count = 0) {
    const cudaError_t error =
        cudaMemcpy(host_.data(), device_, host_.size() * sizeof(T), cudaMemcpyDeviceToHost);
    if (error != cudaSuccess) SHOW(error);
    show_values(label, host_.data(), count != 0 ? count : host_.size());
  }

 private:
  std::vector<T> host_;
  T* device_ = nullptr;
};
