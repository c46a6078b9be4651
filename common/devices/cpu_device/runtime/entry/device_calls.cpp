// Choosing the device, asking about it, waiting for it and resetting it.
#include <cstdio>

#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/submit.hpp"
#include "state/events.hpp"
#include "state/kernel_output.hpp"
#include "state/plans.hpp"
#include "state/textures.hpp"
#include "state/variables.hpp"

namespace cpu_device::detail {
namespace {

void destroy_everything() {
  for (auto& [handle, stream] : all_streams()) stream.live = stream.number == 0;
  forget_pending_work();
  all_events().clear();
  all_textures().clear();
  all_surfaces().clear();
  live_plans().clear();
  all_arrays().clear();
  all_mipmaps().clear();
  all_graphs().clear();
  all_executables().clear();
  live_graphs().clear();
  live_executables().clear();
  abandon_captures();
  for_each_live_allocation([](Allocation& allocation) {
    if (allocation.variable == nullptr) release(allocation);
  });
  reset_variables();
}

cudaError_t store_result(const char* function, int* result, int value) {
  return serve(function, Needs::nothing, [&] { result_at(result) = value; });
}

}  // namespace
}  // namespace cpu_device::detail

using namespace cpu_device::detail;

cudaError_t cudaGetDeviceCount(int* count) { return store_result(__func__, count, 1); }

cudaError_t cudaGetDevice(int* device) { return store_result(__func__, device, 0); }

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*prop*/) {
  return store_result(__func__, device, 0);
}

cudaError_t cudaDriverGetVersion(int* driverVersion) {
  return store_result(__func__, driverVersion, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int* runtimeVersion) {
  return store_result(__func__, runtimeVersion, CUDART_VERSION);
}

cudaError_t cudaSetDevice(int device) {
  return serve(__func__, Needs::nothing, [&] { require_device(device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
  return serve(__func__, Needs::nothing, [&] {
    require_pointer(prop, "the address to store the properties at");
    require_device(device);
    *prop = properties();
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device) {
  return serve(__func__, Needs::nothing, [&] {
    require_pointer(value, "the address to store the value at");
    require_device(device);
    *value = device_attribute(attr);
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* pciBusId, int len, int device) {
  return serve(__func__, Needs::nothing, [&] {
    require_device(device);
    require_valid(len > 0, "the buffer has no room");
    std::snprintf(&result_at(pciBusId), len, "%s", "0000:00:00.0");
  });
}

// The only device is not its own peer.
cudaError_t cudaDeviceCanAccessPeer(int* canAccessPeer, int device, int peerDevice) {
  return serve(__func__, Needs::nothing, [&] {
    require_device(device);
    require_device(peerDevice);
    result_at(canAccessPeer) = 0;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peerDevice, unsigned /*flags*/) {
  return serve(__func__, [&] {
    require_device(peerDevice);
    throw Refusal{cudaErrorPeerAccessUnsupported, "a device is not its own peer"};
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peerDevice) {
  return serve(__func__, [&] {
    require_device(peerDevice);
    throw Refusal{cudaErrorPeerAccessNotEnabled, "a device is not its own peer"};
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int* /*value*/, cudaDeviceP2PAttr /*attr*/, int /*srcDevice*/,
                                      int /*dstDevice*/) {
  return serve(__func__, [] { throw Refusal{cudaErrorInvalidDevice, "there is no other device"}; });
}

cudaError_t cudaDeviceSynchronize() {
  return serve(__func__, [] {
    refuse_if_any_capture();
    wait_for_device();
  });
}

cudaError_t cudaDeviceReset() {
  return serve(__func__, Needs::nothing, [] {
    report_open_mistakes();
    flush_kernel_output();
    destroy_everything();
    clear_errors();
  });
}
