// CUDA_CHECK: a failed call becomes an exception that says what failed, why and where.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <stdexcept>
#include <string>

namespace dmem {

class CudaError : public std::runtime_error {
 public:
  CudaError(cudaError_t error, const char* call, const char* file, int line)
      : std::runtime_error(Message(error, call, file, line).text), code_(error) {}

  cudaError_t code() const noexcept { return code_; }

 private:
  // No std::string: nearly every exercise includes this, and would wait for one to be compiled.
  struct Message {
    Message(cudaError_t error, const char* call, const char* file, int line) {
      std::snprintf(text, sizeof text, "%.1024s:%d: %.768s failed with %.64s (%.128s)", file, line,
                    call, cudaGetErrorName(error), cudaGetErrorString(error));
    }
    char text[2048];
  };

  cudaError_t code_;
};

namespace detail {

inline void check(cudaError_t error, const char* call, const char* file, int line) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // or the check after the next launch would report this error again
  throw CudaError(error, call, file, line);
}

}  // namespace detail
}  // namespace dmem

// Evaluates the call once. Does not wait for the device.
#define CUDA_CHECK(...) ::dmem::detail::check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
