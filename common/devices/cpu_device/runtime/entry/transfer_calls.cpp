// cudaMemcpy and cudaMemset in one, two and three dimensions: their arguments become Rows.
#include "core/properties.hpp"
#include "entry/serve.hpp"
#include "execute/transfer.hpp"

using namespace cpu_device::detail;

namespace {

void copy_3d(const cudaMemcpy3DParms* p, When when) {
  const Copy described = copy_described_by(p);
  copy(described.to, described.from, described.extent, described.kind, when);
}

void copy_peer(void* to, int to_device, const void* from, int from_device, std::size_t bytes,
               When when) {
  require_device(to_device);
  require_device(from_device);
  copy({to, 0}, {from, 0}, {bytes, 1, 1}, cudaMemcpyDeviceToDevice, when);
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

cudaError_t cudaMemcpyPeer(void* dst, int dstDevice, const void* src, int srcDevice, size_t count) {
  return serve(__func__, [&] { copy_peer(dst, dstDevice, src, srcDevice, count, blocking); });
}

cudaError_t cudaMemcpyPeerAsync(void* dst, int dstDevice, const void* src, int srcDevice,
                                size_t count, cudaStream_t stream) {
  return serve(__func__, [&] { copy_peer(dst, dstDevice, src, srcDevice, count, stream); });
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
