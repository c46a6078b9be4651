// Creating, waiting for and destroying streams, and host functions in them.
#include <algorithm>

#include "core/properties.hpp"
#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/host_functions.hpp"
#include "execute/submit.hpp"

using namespace cpu_device::detail;

namespace {

constexpr int greatest_priority = -5;

void set_priority(Stream& stream, int priority) {
  stream.priority = std::clamp(priority, greatest_priority, 0);
}

void create_stream_into(cudaStream_t* result, unsigned flags, int priority = 0) {
  require_pointer(result, "the address to store the stream at");
  require_valid(flags <= cudaStreamNonBlocking, "the flags are wrong");
  *result = create_stream(flags);
  set_priority(find_stream(*result), priority);
}

const Moment& end_to_wait_for(cudaStream_t handle) {
  Stream& stream = uncaptured_stream(handle);
  refuse_if_unsafe_in_capture();
  return end_of(stream);
}

void require_stream_attribute(cudaStreamAttrID attribute) {
  require_valid(attribute == cudaStreamAttributeAccessPolicyWindow ||
                    attribute == cudaStreamAttributeSynchronizationPolicy ||
                    attribute == cudaStreamAttributePriority,
                "a stream has no such attribute");
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* pStream) {
  return serve(__func__, [&] { create_stream_into(pStream, cudaStreamDefault); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned flags) {
  return serve(__func__, [&] { create_stream_into(pStream, flags); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* pStream, unsigned flags, int priority) {
  return serve(__func__, [&] { create_stream_into(pStream, flags, priority); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* leastPriority, int* greatestPriority) {
  return serve(__func__, [&] {
    if (leastPriority != nullptr) *leastPriority = 0;
    if (greatestPriority != nullptr) *greatestPriority = greatest_priority;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return serve(__func__, [&] { result_at(flags) = find_stream(stream).flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return serve(__func__, [&] { result_at(priority) = find_stream(stream).priority; });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* streamId) {
  return serve(__func__, [&] { result_at(streamId) = find_stream(stream).number + 1; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return serve(__func__, [&] {
    find_stream(stream);
    result_at(device) = 0;
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attr,
                                   const cudaStreamAttrValue* value) {
  return serve(__func__, [&] {
    Stream& found = find_stream(stream);
    require_stream_attribute(attr);
    require_pointer(value, "the value");
    if (attr == cudaStreamAttributePriority) set_priority(found, value->priority);
    if (attr == cudaStreamAttributeSynchronizationPolicy) found.policy = value->syncPolicy;
    if (attr != cudaStreamAttributeAccessPolicyWindow) return;
    const cudaAccessPolicyWindow& window = value->accessPolicyWindow;
    require_valid(window.hitRatio >= 0 && window.hitRatio <= 1 &&
                      window.num_bytes <= std::size_t(properties().accessPolicyMaxWindowSize),
                  "hitRatio is not between 0 and 1, or the window is too large");
    found.window = window;
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attr,
                                   cudaStreamAttrValue* value) {
  return serve(__func__, [&] {
    const Stream& found = find_stream(stream);
    require_stream_attribute(attr);
    cudaStreamAttrValue& result = result_at(value);
    if (attr == cudaStreamAttributePriority) result.priority = found.priority;
    if (attr == cudaStreamAttributeSynchronizationPolicy) result.syncPolicy = found.policy;
    if (attr == cudaStreamAttributeAccessPolicyWindow) result.accessPolicyWindow = found.window;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return serve(__func__, [&] {
    excuse_if_null(stream);
    if (stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread) {
      throw Refusal{cudaErrorInvalidResourceHandle, "a default stream cannot be destroyed"};
    }
    leave_capture(find_stream(stream));
    find_stream(stream).live = false;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return serve(__func__, [&] {
    wait_while_held(Moment{});
    wait_for(end_to_wait_for(stream));
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return serve(__func__,
               [&] { require_over(end_to_wait_for(stream), find_stream(stream).last_queried); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void* userData) {
  return serve(__func__, [&] { enqueue(stream, host_node({fn, userData})); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void* userData, unsigned /*flags*/) {
  return serve(__func__, [&] {
    require_pointer(reinterpret_cast<const void*>(callback), "the function");
    issue(uncaptured_stream(stream), [=](Stream& in) {
      run_host_function(in, [=] { callback(stream, cudaSuccess, userData); });
    });
  });
}
