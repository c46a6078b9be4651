// The benchmark's images.
#pragma once

#include <cstdint>
#include <dmem/d_image.hpp>
#include <memory>

namespace bench {

using Bytes = dmem::D_data<std::uint8_t>;
using Floats = dmem::D_data<float>;

// Copies share the memory.
template <typename T>
class Image : public dmem::D_data<T> {
 public:
  Image(int width, int height, int channels = 1)
      : owner_(std::make_shared<dmem::D_image<T>>(width, height, channels)) {
    static_cast<dmem::D_data<T>&>(*this) = owner_->d_data;
  }

  std::size_t row_bytes() const { return sizeof(T) * this->w; }
  std::size_t rows() const { return static_cast<std::size_t>(this->h) * this->ch; }
  std::size_t bytes() const { return row_bytes() * rows(); }
  void set_bytes(int byte) const { CUDA_CHECK(cudaMemset(this->ptr, byte, this->pitch * rows())); }

 private:
  std::shared_ptr<dmem::D_image<T>> owner_;
};

// A view of unsigned integers or real numbers, which a kernel reads and writes as doubles. With it,
// the references and the comparison are compiled once for all types.
struct Samples : Bytes {
  int sample_bytes;
  bool is_real;

  template <typename T>
  Samples(const dmem::D_data<T>& image)
      : Bytes(dmem::view_of(reinterpret_cast<std::uint8_t*>(image.ptr), image.pitch, image.w,
                            image.h, image.ch, image.plane_pitch)),
        sample_bytes(sizeof(T)),
        is_real(std::is_floating_point_v<T>) {}

  // The values of an image of this type lie from 0 to this.
  __host__ __device__ double range() const { return is_real ? 1 : (1ULL << 8 * sample_bytes) - 1; }

  template <typename T>
  T* as() const {
    return reinterpret_cast<T*>(ptr);
  }
};

// Over the type's range, times `scale`.
void fill_random(const Samples& image, double scale = 1);

// How many samples are more than `tolerance` apart. NaN equals nothing.
unsigned long long count_wrong(const Samples& image, const Samples& expected,
                               double tolerance = 1e-5);

// Queues a read of four times the L2 cache's size, so that what follows finds nothing of its own.
class CacheFlush {
 public:
  CacheFlush();
  void operator()() const;

 private:
  Image<uint4> ballast_;
};

}  // namespace bench
