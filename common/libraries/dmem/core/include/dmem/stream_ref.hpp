// The stream that a caller means.
#pragma once

#include <cuda_runtime.h>

#include <type_traits>

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define DMEM_DEFAULT_STREAM cudaStreamPerThread
#else
#define DMEM_DEFAULT_STREAM nullptr
#endif

namespace dmem {

// A parameter that takes a cudaStream_t. The null stream is the legacy stream inside the library,
// but the thread's own in a program built with --default-stream per-thread. A default argument is
// evaluated in the caller's file, so it carries the caller's meaning into the library.
class StreamRef {
 public:
  StreamRef(cudaStream_t stream, cudaStream_t if_null = DMEM_DEFAULT_STREAM)
      : stream_(stream != nullptr ? stream : if_null) {}

  // For classes that own a stream and convert to it.
  template <typename Owner, typename = std::enable_if_t<std::is_class_v<Owner> &&
                                                        std::is_convertible_v<Owner, cudaStream_t>>>
  StreamRef(const Owner& owner, cudaStream_t if_null = DMEM_DEFAULT_STREAM)
      : StreamRef(static_cast<cudaStream_t>(owner), if_null) {}

  operator cudaStream_t() const { return stream_; }

 private:
  cudaStream_t stream_;
};

}  // namespace dmem
