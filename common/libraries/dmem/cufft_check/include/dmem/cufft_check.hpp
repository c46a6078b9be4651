// CUFFT_CHECK: a failed cuFFT call becomes an exception that says what failed, why and where.
#pragma once

#include <cufft.h>

#include <cstdio>
#include <stdexcept>

namespace dmem {
namespace detail {

struct CufftText {
  const char* name;
  const char* meaning;
};

// By number, because no toolkit declares them all: CUDA 13 dropped 10, 12 and 15, and has 17 to 20.
inline CufftText cufft_text(cufftResult result) noexcept {
  static constexpr CufftText texts[] = {
      {"CUFFT_SUCCESS", "no error"},
      {"CUFFT_INVALID_PLAN", "the handle is not that of a plan that is ready for this call"},
      {"CUFFT_ALLOC_FAILED", "out of device or host memory"},
      {"CUFFT_INVALID_TYPE", "not a type of transform that this call takes"},
      {"CUFFT_INVALID_VALUE", "a bad pointer or argument"},
      {"CUFFT_INTERNAL_ERROR", "an error inside cuFFT or the driver"},
      {"CUFFT_EXEC_FAILED", "the transform could not be run on the device"},
      {"CUFFT_SETUP_FAILED", "cuFFT could not start"},
      {"CUFFT_INVALID_SIZE", "a bad size of transform or batch"},
      {"CUFFT_UNALIGNED_DATA", "a pointer is not aligned"},
      {"CUFFT_INCOMPLETE_PARAMETER_LIST", "arguments are missing"},
      {"CUFFT_INVALID_DEVICE", "not a device that this plan can use"},
      {"CUFFT_PARSE_ERROR", "an error in cuFFT's database of plans"},
      {"CUFFT_NO_WORKSPACE", "the plan has no work area"},
      {"CUFFT_NOT_IMPLEMENTED", "not implemented for these arguments"},
      {"CUFFT_LICENSE_ERROR", "a licence is missing"},
      {"CUFFT_NOT_SUPPORTED", "not supported for these arguments"},
      {"CUFFT_MISSING_DEPENDENCY", "a library that cuFFT needs was not found"},
      {"CUFFT_NVRTC_FAILURE", "compiling a kernel at run time failed"},
      {"CUFFT_NVJITLINK_FAILURE", "linking a kernel at run time failed"},
      {"CUFFT_NVSHMEM_FAILURE", "an NVSHMEM call failed"}};
  const auto code = static_cast<unsigned>(result);
  if (code < sizeof texts / sizeof texts[0]) return texts[code];
  return {"an unknown cufftResult", "perhaps from a newer cuFFT"};
}

}  // namespace detail

// What cudaGetErrorName and cudaGetErrorString are to the runtime. cuFFT has neither.
inline const char* cufft_error_name(cufftResult result) noexcept {
  return detail::cufft_text(result).name;
}
inline const char* cufft_error_string(cufftResult result) noexcept {
  return detail::cufft_text(result).meaning;
}

class CufftError : public std::runtime_error {
 public:
  CufftError(cufftResult result, const char* call, const char* file, int line)
      : std::runtime_error(Message(result, call, file, line).text), code_(result) {}

  cufftResult code() const noexcept { return code_; }

 private:
  struct Message {
    Message(cufftResult result, const char* call, const char* file, int line) {
      std::snprintf(text, sizeof text, "%.1024s:%d: %.768s failed with %.64s (code %d: %.128s)",
                    file, line, call, cufft_error_name(result), static_cast<int>(result),
                    cufft_error_string(result));
    }
    char text[2048];
  };

  cufftResult code_;
};

namespace detail {

inline void check_cufft(cufftResult result, const char* call, const char* file, int line) {
  if (result != CUFFT_SUCCESS) throw CufftError(result, call, file, line);
}

}  // namespace detail
}  // namespace dmem

// Evaluates the call once. Does not wait for the device.
#define CUFFT_CHECK(...) \
  ::dmem::detail::check_cufft((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
