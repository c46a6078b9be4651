// cudaMemcpy and cudaMemset in one, two and three dimensions: their arguments become Rows.
#include <fmt/core.h>

#include "entry/serve.hpp"
#include "execute/transfer.hpp"

using namespace cpu_device::detail;

namespace {

void require_width_within_pitch(std::size_t width, std::size_t pitch, const char* side,
                                cudaError_t error) {
  if (width <= pitch) return;
  throw Refusal{error, fmt::format("the width, {} bytes, is more than the {} pitch, {} bytes",
                                   width, side, pitch)};
}

// The real runtime blames the pitch only when it has to step by it.
cudaError_t pitch_error(bool is_stepped) {
  return is_stepped ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
}

Rows rows_of_volume(const cudaPitchedPtr& volume, cudaPos at, cudaExtent extent, const char* side) {
  require_pointer(volume.ptr, side);
  require_width_within_pitch(extent.width, volume.pitch, side,
                             pitch_error(extent.height > 1 || extent.depth > 1));
  require_width_within_pitch(at.x + extent.width, volume.pitch, side, cudaErrorInvalidValue);
  if (at.y + extent.height > volume.ysize && (extent.depth > 1 || volume.ysize != 0)) {
    throw Refusal{
        pitch_error(extent.depth > 1 && extent.height > volume.ysize),
        fmt::format("{} rows from row {} do not fit in the {}'s slices, whose ysize is {}",
                    extent.height, at.y, side, volume.ysize)};
  }
  const std::size_t slice_bytes = volume.pitch * volume.ysize;
  return {static_cast<char*>(volume.ptr) + at.z * slice_bytes + at.y * volume.pitch + at.x,
          volume.pitch, slice_bytes};
}

void copy_3d(const cudaMemcpy3DParms* p, When when) {
  require_pointer(p, "the parameter block");
  require_valid(p->srcArray == nullptr && p->dstArray == nullptr,
                "srcArray and dstArray must be null; start from cudaMemcpy3DParms p{};");
  if (is_empty(p->extent)) return;
  const Rows from = rows_of_volume(p->srcPtr, p->srcPos, p->extent, "source");
  copy(rows_of_volume(p->dstPtr, p->dstPos, p->extent, "destination"), from, p->extent, p->kind,
       when);
}

void fill_3d(cudaPitchedPtr volume, int value, cudaExtent extent, When when) {
  if (extent.height > 1 || extent.depth > 1) {
    require_width_within_pitch(extent.width, volume.pitch, "destination", cudaErrorInvalidValue);
  }
  require_valid(extent.depth <= 1 || extent.height <= volume.ysize,
                "the extent has more rows than a slice's ysize");
  fill({volume.ptr, volume.pitch, volume.pitch * volume.ysize}, extent, value, when);
}

}  // namespace

void cpu_device::detail::copy_2d(const Rows& to, const Rows& from, std::size_t width,
                                 std::size_t height, cudaMemcpyKind kind, When when) {
  if (height != 0) {
    require_width_within_pitch(width, to.pitch_bytes, "destination", pitch_error(height > 1));
    require_width_within_pitch(width, from.pitch_bytes, "source", pitch_error(height > 1));
  }
  copy(to, from, {width, height, 1}, kind, when);
}

cudaError_t cudaMemcpy(void* dst, const void* src, size_t count, cudaMemcpyKind kind) {
  return serve(__func__, [&] { copy({dst, 0}, {src, 0}, {count, 1, 1}, kind, blocking); });
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return serve(__func__, [&] { copy({dst, 0}, {src, 0}, {count, 1, 1}, kind, stream); });
}

cudaError_t cudaMemcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return serve(__func__, [&] {
    copy_2d({dst, dpitch}, {src, spitch}, width, height, kind, blocking);
  });
}

cudaError_t cudaMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return serve(__func__, [&] {
    copy_2d({dst, dpitch}, {src, spitch}, width, height, kind, stream);
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* p) {
  return serve(__func__, [&] { copy_3d(p, blocking); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* p, cudaStream_t stream) {
  return serve(__func__, [&] { copy_3d(p, stream); });
}

cudaError_t cudaMemset(void* devPtr, int value, size_t count) {
  return serve(__func__, [&] { fill({devPtr, 0}, {count, 1, 1}, value, blocking); });
}

cudaError_t cudaMemsetAsync(void* devPtr, int value, size_t count, cudaStream_t stream) {
  return serve(__func__, [&] { fill({devPtr, 0}, {count, 1, 1}, value, stream); });
}

cudaError_t cudaMemset2D(void* devPtr, size_t pitch, int value, size_t width, size_t height) {
  return serve(__func__, [&] {
    fill_3d({devPtr, pitch, width, height}, value, {width, height, 1}, blocking);
  });
}

cudaError_t cudaMemset2DAsync(void* devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return serve(__func__, [&] {
    fill_3d({devPtr, pitch, width, height}, value, {width, height, 1}, stream);
  });
}

cudaError_t cudaMemset3D(cudaPitchedPtr pitchedDevPtr, int value, cudaExtent extent) {
  return serve(__func__, [&] { fill_3d(pitchedDevPtr, value, extent, blocking); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr pitchedDevPtr, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return serve(__func__, [&] { fill_3d(pitchedDevPtr, value, extent, stream); });
}
