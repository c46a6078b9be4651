// Device memory for the work that one call queues.
#pragma once

#include <dmem/cuda_check.hpp>
#include <vector>

namespace dmem::detail {

void* allocate_in_stream(std::size_t bytes, cudaStream_t stream);

// It is allocated and freed in the order of the stream, so neither waits.
template <typename T>
class Scratch {
 public:
  Scratch(std::size_t count, cudaStream_t stream)
      : first_(static_cast<T*>(allocate_in_stream(count * sizeof(T), stream))),
        count_(count),
        stream_(stream) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { cudaFreeAsync(first_, stream_); }

  T* get() const { return first_; }
  void set_bytes(int byte) const {
    CUDA_CHECK(cudaMemsetAsync(first_, byte, count_ * sizeof(T), stream_));
  }

  // Waits for the stream.
  std::vector<T> download() const {
    std::vector<T> values(count_);
    CUDA_CHECK(cudaMemcpyAsync(values.data(), first_, count_ * sizeof(T), cudaMemcpyDeviceToHost,
                               stream_));
    CUDA_CHECK(cudaStreamSynchronize(stream_));
    return values;
  }

 private:
  T* first_;
  std::size_t count_;
  cudaStream_t stream_;
};

}  // namespace dmem::detail
