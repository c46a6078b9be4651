// The twins of the functions that take a stream, for files with per-thread default streams.
#include <cpu_device/detail/per_thread.hpp>

#include "entry/serve.hpp"

namespace {

template <auto Function, typename... Parameters>
cudaError_t call_per_thread(Parameters... arguments) {
  cpu_device::detail::use_per_thread_stream();
  return Function(arguments...);
}

}  // namespace

// The dynamic linker asks NAME_twin where NAME_ptsz is, which spares repeating the parameters.
#define DEFINE_TWIN(name)                                               \
  __attribute__((visibility("hidden"))) decltype(name)* name##_twin() { \
    return call_per_thread<name>;                                       \
  }                                                                     \
  decltype(name) name##_ptsz __attribute__((ifunc(#name "_twin")));

extern "C" {

CPU_DEVICE_STREAM_FUNCTIONS(DEFINE_TWIN)

unsigned __cudaPushCallConfiguration_ptsz(dim3 gridDim, dim3 blockDim, size_t sharedMem,
                                          cudaStream_t stream) {
  return __cudaPushCallConfiguration(gridDim, blockDim, sharedMem,
                                     stream == nullptr ? cudaStreamPerThread : stream);
}

}  // extern "C"
