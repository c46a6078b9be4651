#include <harness/device_image.hpp>

#include <cuda_runtime.h>

#include <harness/host_image.hpp>
#include <harness/trial.hpp>

#ifdef WORKBOOK_CPU_DEVICE
#include <cpu_device/inspect.hpp>
#endif

namespace harness::detail {
namespace {

void require_success(cudaError_t error, const char* doing) {
  if (error == cudaSuccess) return;
  fail(fmt::format("{} failed with {}: {}.", doing, cudaGetErrorName(error),
                   cudaGetErrorString(error)));
}

}  // namespace

DeviceRows::DeviceRows(const void* packed, std::size_t row_bytes, std::size_t rows,
                       std::optional<std::size_t> extra_pitch_bytes)
    : row_bytes_(row_bytes), rows_(rows), pitch_bytes_(row_bytes) {
  const char* doing = "Setting up the test's own image";
  if (!extra_pitch_bytes) {
    require_success(cudaMalloc(&data_, row_bytes * rows), doing);
  } else {
    require_success(cudaMallocPitch(&data_, &pitch_bytes_, row_bytes + *extra_pitch_bytes, rows),
                    doing);
#ifdef WORKBOOK_CPU_DEVICE
    cpu_device::narrow_rows(data_, row_bytes);
#endif
    if (!has_huge_pitch())
      require_success(cudaMemset(data_, padding_byte, pitch_bytes_ * rows), doing);
  }
  require_success(
      cudaMemcpy2D(data_, pitch_bytes_, packed, row_bytes, row_bytes, rows, cudaMemcpyHostToDevice),
      doing);
  // The last bytes may still be on their way, and a non-blocking stream would not wait for them.
  require_success(cudaStreamSynchronize(nullptr), doing);
}

DeviceRows::~DeviceRows() { cudaFree(data_); }

void DeviceRows::download(void* packed) const {
  if (has_huge_pitch()) return download_rows(packed, data_, pitch_bytes_, row_bytes_, rows_);
  HostRows copy(packed, row_bytes_, rows_, pitch_bytes_, 0, padding_byte);
  download_rows(copy.data(), data_, pitch_bytes_, pitch_bytes_, rows_);
  copy.gather(packed, "a device image");
}

void download_rows(void* packed, const void* device, std::size_t pitch_bytes, std::size_t row_bytes,
                   std::size_t rows) {
  require_success(cudaDeviceSynchronize(), "A kernel");
  require_success(
      cudaMemcpy2D(packed, row_bytes, device, pitch_bytes, row_bytes, rows, cudaMemcpyDeviceToHost),
      "Reading your result back from the device");
}

}  // namespace harness::detail
