// Samples on their way to the device and back.
#include <algorithm>
#include <climits>
#include <dmem/cuda_check.hpp>
#include <dmem/detail/rows.hpp>
#include <memory>
#include <utility>

namespace dmem::detail {
namespace {

// Interleaved rows cross in bands, so that a huge image needs no second copy on the device.
constexpr std::size_t band_bytes = std::size_t{64} << 20;

// A 2D copy is refused beyond cudaDevAttrMaxPitch, which is an int.
constexpr std::size_t most_pitch_bytes = INT_MAX;

void move_interleaved(const Planes& planes, char* host, bool to_device, cudaStream_t stream) {
  const std::size_t row_bytes = planes.row_bytes() * planes.shape.ch;
  const int band_rows =
      static_cast<int>(std::clamp<std::size_t>(band_bytes / row_bytes, 1, planes.shape.h));
  void* band = nullptr;
  CUDA_CHECK(cudaMalloc(&band, band_rows * row_bytes));
  const std::unique_ptr<void, cudaError_t (*)(void*)> owner(band, cudaFree);
  for (int first = 0, rows = 0; first < planes.shape.h; first += rows) {
    rows = std::min(band_rows, planes.shape.h - first);
    char* part = host + first * row_bytes;
    const std::size_t bytes = rows * row_bytes;
    if (to_device) CUDA_CHECK(cudaMemcpyAsync(band, part, bytes, cudaMemcpyHostToDevice, stream));
    reorder(planes, first, rows, band, row_bytes, to_device, stream);
    if (!to_device) CUDA_CHECK(cudaMemcpyAsync(part, band, bytes, cudaMemcpyDeviceToHost, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));
  }
}

}  // namespace

void copy_rows(const Planes& planes, void* host, cudaMemcpyKind kind, StreamRef stream) {
  const std::size_t row_bytes = planes.row_bytes();
  if (!planes.is_stacked()) {
    for (int c = 0; c < planes.shape.ch; ++c) {
      copy_rows(planes.plane(c), static_cast<char*>(host) + row_bytes * planes.shape.h * c, kind,
                stream);
    }
    return;
  }
  const auto rows = [&](void* start, std::size_t pitch_bytes) {
    return std::pair{static_cast<char*>(start), pitch_bytes};
  };
  const auto device = rows(planes.ptr, planes.pitch_bytes);
  const auto packed = rows(host, row_bytes);
  const auto [to, to_pitch] = kind == cudaMemcpyHostToDevice ? device : packed;
  const auto [from, from_pitch] = kind == cudaMemcpyHostToDevice ? packed : device;
  if (planes.pitch_bytes <= most_pitch_bytes) {
    CUDA_CHECK(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, row_bytes, planes.shape.rows(),
                                 kind, stream));
    return;
  }
  for (std::size_t y = 0; y < planes.shape.rows(); ++y) {
    CUDA_CHECK(cudaMemcpyAsync(to + y * to_pitch, from + y * from_pitch, row_bytes, kind, stream));
  }
}

void upload(const Planes& planes, void* samples, img::Layout layout, StreamRef stream) {
  if (layout == img::Layout::interleaved) {
    move_interleaved(planes, static_cast<char*>(samples), true, stream);
  } else {
    copy_rows(planes, samples, cudaMemcpyHostToDevice, stream);
  }
}

void write_file(const std::string& path, const Planes& planes, const void* planar,
                img::Description description, const img::WriteOptions& options, StreamRef stream) {
  if (img::stored_layout(path, description, options) == img::Layout::planar) {
    return img::write(path, description, planar, options);
  }
  const std::unique_ptr<char[]> interleaved(new char[description.size_bytes()]);
  move_interleaved(planes, interleaved.get(), false, stream);
  description.layout = img::Layout::interleaved;
  img::write(path, description, interleaved.get(), options);
}

}  // namespace dmem::detail
