// The benchmark's images. They have no host side, because pinning gigabytes takes seconds.
#pragma once

#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>
#include <memory>

namespace bench {

using Bytes = dmem::D_data<std::uint8_t>;
using Floats = dmem::D_data<float>;
using Counts = dmem::D_data<unsigned>;

// Copies share the memory.
template <typename T>
class Image : public dmem::D_data<T> {
 public:
  Image(int width, int height, int channels = 1) {
    this->w = width;
    this->h = height;
    this->ch = channels;
    CUDA_CHECK(cudaMallocPitch(&this->ptr, &this->pitch, row_bytes(), rows()));
    owner_.reset(this->ptr, cudaFree);
  }

  std::size_t row_bytes() const { return sizeof(T) * this->w; }
  std::size_t rows() const { return static_cast<std::size_t>(this->h) * this->ch; }
  void set_bytes(int byte) const { CUDA_CHECK(cudaMemset(this->ptr, byte, this->pitch * rows())); }

 private:
  std::shared_ptr<T> owner_;
};

void fill_random(const Bytes& image);
void fill_random(const Floats& image, float below = 1);

// How many samples differ. Floats may be 1e-5 apart, and NaN equals nothing.
unsigned long long count_wrong(const Bytes& image, const Bytes& expected);
unsigned long long count_wrong(const Floats& image, const Floats& expected);
unsigned long long count_wrong(const Counts& image, const Counts& expected);

// Queues a read of four times the L2 cache's size, so that what follows finds nothing of its own.
class CacheFlush {
 public:
  CacheFlush();
  void operator()() const;

 private:
  Image<uint4> ballast_;
};

}  // namespace bench
