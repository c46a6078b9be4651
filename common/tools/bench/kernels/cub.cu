#include "cub.hpp"

#ifdef CPU_DEVICE_RUNTIME

namespace bench::cub_peer {

Contenders histogram(const Bytes&, unsigned*) { return {}; }
Contenders statistics(const Samples&) { return {}; }

}  // namespace bench::cub_peer

#else

#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>

namespace bench::cub_peer {
namespace {

// call(scratch, bytes) is CUB's two-step call: with a null pointer it only gives the size.
template <typename Call>
Contender contender(const char* name, Call call) {
  std::size_t bytes = 0;
  CUDA_CHECK(call(nullptr, bytes));
  const Image<char> scratch(static_cast<int>(bytes) + 1, 1);
  return {"CUB", name, [=]() mutable { CUDA_CHECK(call(scratch.ptr, bytes)); }};
}

template <typename T>
struct Sums {
  using Total = std::conditional_t<std::is_integral_v<T>, unsigned long long, double>;
  using Extreme = std::conditional_t<std::is_integral_v<T>, unsigned, float>;
  Total sum;
  Total squares;
  Extreme least;
  Extreme most;

  __host__ __device__ Sums operator()(T sample) const {
    return {Total{sample}, Total{sample} * sample, sample, sample};
  }
  __device__ Sums operator()(const Sums& a, const Sums& b) const {
    return {a.sum + b.sum, a.squares + b.squares, min(a.least, b.least), max(a.most, b.most)};
  }
};

template <typename T>
Contender reduction(const Samples& image) {
  const Image<Sums<T>> result(1, 1);
  Contender made = contender("DeviceReduce", [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Reduce(
        scratch, bytes, thrust::make_transform_iterator(image.as<T>(), Sums<T>{}), result.ptr,
        image.w * image.h, Sums<T>{}, Sums<T>{0, 0, 65535, 0});
  });
  made.is_compared = false;  // it gives the sums, and not yet the mean and the deviation
  return made;
}

}  // namespace

Contenders histogram(const Bytes& image, unsigned* counts) {
  return {contender("DeviceHistogram", [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(scratch, bytes, image.ptr, counts, 257, 0, 256,
                                               image.w, image.h, image.pitch);
  })};
}

Contenders statistics(const Samples& image) {
  if (image.pitch != 1ULL * image.sample_bytes * image.w || 1LL * image.w * image.h > INT_MAX)
    return {};
  if (image.sample_bytes == 1) return {reduction<std::uint8_t>(image)};
  return {image.sample_bytes == 2 ? reduction<std::uint16_t>(image) : reduction<float>(image)};
}

}  // namespace bench::cub_peer

#endif
