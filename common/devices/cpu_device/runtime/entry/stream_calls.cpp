// Creating, waiting for and destroying streams, and host functions in them.
#include "execute/submit.hpp"
#include "entry/serve.hpp"
#include "checks/stream_races.hpp"
#include "state/timeline.hpp"

using namespace cpu_device;
using namespace cpu_device::detail;

namespace {

void create_stream_into(cudaStream_t* result, unsigned flags) {
  require_pointer(result, "the address to store the stream at");
  require_valid(flags <= cudaStreamNonBlocking, "the flags are wrong");
  *result = create_stream(flags);
}

void run_in_stream(cudaStream_t handle, const std::function<void()>& function) {
  Stream& stream = find_stream(handle);
  submit(stream, {Engine::host, 0, footprint_of(function), "a host function"});
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* pStream) {
  return serve(__func__, [&] { create_stream_into(pStream, cudaStreamDefault); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned flags) {
  return serve(__func__, [&] { create_stream_into(pStream, flags); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* pStream, unsigned flags, int /*priority*/) {
  return serve(__func__, [&] { create_stream_into(pStream, flags); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* leastPriority, int* greatestPriority) {
  return serve(__func__, [&] {
    for (int* priority : {leastPriority, greatestPriority}) {
      if (priority != nullptr) *priority = 0;  // how a card without priorities answers
    }
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return serve(__func__, [&] {
    require_pointer(flags, "the address to store the flags at");
    *flags = find_stream(stream).flags;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return serve(__func__, [&] {
    if (stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread) {
      throw Refusal{cudaErrorInvalidResourceHandle, "a default stream cannot be destroyed"};
    }
    find_stream(stream).live = false;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return serve(__func__, [&] { wait_for(next_moment(find_stream(stream))); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return serve(__func__, [&] {
    const Moment& end = next_moment(find_stream(stream));
    if (end.seconds > host_moment().seconds) throw Refusal{cudaErrorNotReady, ""};
    wait_for(end);
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void* userData) {
  return serve(__func__, [&] {
    require_pointer(reinterpret_cast<const void*>(fn), "the function");
    run_in_stream(stream, [&] { fn(userData); });
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void* userData, unsigned /*flags*/) {
  return serve(__func__, [&] {
    require_pointer(reinterpret_cast<const void*>(callback), "the function");
    run_in_stream(stream, [&] { callback(stream, cudaSuccess, userData); });
  });
}
